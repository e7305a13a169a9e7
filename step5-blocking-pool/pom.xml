<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>tinyjedis</groupId>
    <artifactId>build-your-own-jedis</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>step5-blocking-pool</artifactId>

  <properties>
    <run.skip>${tour.skip}</run.skip>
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
    <dependency>
      <groupId>org.quicktheories</groupId>
      <artifactId>quicktheories</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>only-the-bonus-tests</id>
      <activation><property><name>step</name><value>bonus</value></property></activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
    </profile>
  </profiles>
</project>
