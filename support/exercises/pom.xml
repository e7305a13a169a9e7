<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>tinyjedis</groupId>
    <artifactId>build-your-own-jedis</artifactId>
    <version>1.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>exercises</artifactId>

  <properties>
    <run.main>tinyjedis.exercises.Main</run.main>
    <run.argument>${step}</run.argument>
  </properties>

  <dependencies>
    <dependency>
      <groupId>tinyjedis</groupId>
      <artifactId>lab</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.javaparser</groupId>
      <artifactId>javaparser-core</artifactId>
      <version>3.28.2</version>
    </dependency>
    <!-- The reader's tests are compiled and run on this module's class path. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Bound to a phase, so that "mvn test -Dstep=my2" checks the reader's code too. -->
    <profile>
      <id>check-the-readers-code</id>
      <activation><property><name>step</name></property></activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>your-exercise</id>
                <phase>compile</phase>
                <goals><goal>exec</goal></goals>
                <configuration><skip>false</skip></configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
