<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>tinyjedis</groupId>
    <artifactId>build-your-own-jedis</artifactId>
    <version>1.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>bonus-multiplexing</artifactId>

  <properties>
    <run.main>tinyjedis.bonus.tour.Tour</run.main>
    <exec.mainClass>tinyjedis.bonus.demo.Main</exec.mainClass>
    <!-- It is built on step 5, so it must skip itself whenever that does. -->
    <maven.main.skip>${steps.skip}</maven.main.skip>
    <maven.test.skip>${steps.skip}</maven.test.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>tinyjedis</groupId>
      <artifactId>step5-blocking-pool</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- For Main, the tour and the tests. -->
    <dependency>
      <groupId>tinyjedis</groupId>
      <artifactId>lab</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>bonus</id>
      <activation><property><name>step</name><value>bonus</value></property></activation>
      <properties>
        <steps.skip>false</steps.skip>
        <run.skip>false</run.skip>
        <exec.skip>false</exec.skip>
      </properties>
    </profile>
  </profiles>
</project>
