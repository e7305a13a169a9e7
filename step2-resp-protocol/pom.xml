<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>tinyjedis</groupId>
    <artifactId>build-your-own-jedis</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>step2-resp-protocol</artifactId>

  <properties>
    <run.skip>${early.skip}</run.skip>
  </properties>

  <dependencies>
    <!-- For the demo and the tests. The client needs only the JDK. -->
    <dependency>
      <groupId>tinyjedis</groupId>
      <artifactId>lab</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>redis.clients</groupId>
      <artifactId>jedis</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
