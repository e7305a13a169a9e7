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
    <maven.main.skip>${steps.skip}</maven.main.skip>
    <maven.test.skip>${steps.skip}</maven.test.skip>
    <exec.skip>${steps.skip}</exec.skip>
    <run.skip>${steps.skip}</run.skip>
  </properties>

  <dependencies>
    <!-- For Main, the tour and the tests. The client needs only the JDK. -->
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

  <profiles>
    <profile>
      <id>step5</id>
      <activation><property><name>step</name><value>5</value></property></activation>
      <properties>
        <steps.skip>false</steps.skip>
        <!-- The examples of docs/concurrency.md are not about this step. -Dtest still finds them. -->
        <surefire.excludes>docs/**</surefire.excludes>
      </properties>
    </profile>
    <!-- Only the tests with @Tag("proof"). -->
    <profile>
      <id>proof</id>
      <activation><property><name>step</name><value>proof</value></property></activation>
      <properties>
        <steps.skip>false</steps.skip>
        <groups>proof</groups>
      </properties>
    </profile>
    <!-- The multiplexing bonus is built on this client. -->
    <profile>
      <id>bonus</id>
      <activation><property><name>step</name><value>bonus</value></property></activation>
      <properties><maven.main.skip>false</maven.main.skip></properties>
    </profile>
  </profiles>
</project>
