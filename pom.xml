<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>tinyjedis</groupId>
  <artifactId>build-your-own-jedis</artifactId>
  <version>1.0.0</version>
  <packaging>pom</packaging>
  <description>A course in which you write a Redis client by hand</description>

  <!-- The profiles at the end add the other modules, chosen by -Dstep. -->
  <modules>
    <module>support/lab</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>

    <!-- A bare "mvn" runs run.main in each module that turns run.skip off. -->
    <run.main>tinyjedis.demo.Main</run.main>
    <run.skip>true</run.skip>
    <run.argument/>
    <tour.skip>false</tour.skip>

    <!-- Set on the command line and handed to the demo's JVM. -->
    <redisSource/>
    <redisAddress/>
    <schedule/>

    <errorprone.options>-XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/.*</errorprone.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>3.27.7</version>
      </dependency>
      <dependency>
        <groupId>org.quicktheories</groupId>
        <artifactId>quicktheories</artifactId>
        <version>0.26</version>
      </dependency>
      <dependency>
        <groupId>redis.clients</groupId>
        <artifactId>jedis</artifactId>
        <version>8.0.1</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>2.0.20</version>
      </dependency>
      <dependency>
        <groupId>tinyjedis</groupId>
        <artifactId>lab</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>compile exec:exec</defaultGoal>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <!-- Latin-1 exposes any code that leans on the default charset being UTF-8. -->
            <argLine>-Dfile.encoding=ISO-8859-1 --enable-native-access=ALL-UNNAMED</argLine>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <excludes>
              <exclude>**/demo/**</exclude>
            </excludes>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <skip>${run.skip}</skip>
          <executable>${java.home}/bin/java</executable>
          <workingDirectory>${maven.multiModuleProjectDirectory}</workingDirectory>
          <inheritIo>true</inheritIo>
          <arguments>
            <argument>--enable-native-access=ALL-UNNAMED</argument>
            <argument>-DredisSource=${redisSource}</argument>
            <argument>-DredisAddress=${redisAddress}</argument>
            <argument>-Dschedule=${schedule}</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>${run.main}</argument>
            <argument>${run.argument}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>whole-course</id>
      <activation><property><name>!step</name></property></activation>
      <modules>
        <module>step1-raw-socket</module>
        <module>step2-resp-protocol</module>
        <module>step3-client-api</module>
        <module>step4-multithread-bug</module>
        <module>step5-blocking-pool</module>
      </modules>
    </profile>
    <profile>
      <id>step1</id>
      <activation><property><name>step</name><value>1</value></property></activation>
      <modules><module>step1-raw-socket</module></modules>
    </profile>
    <profile>
      <id>step2</id>
      <activation><property><name>step</name><value>2</value></property></activation>
      <modules><module>step2-resp-protocol</module></modules>
    </profile>
    <profile>
      <id>step3</id>
      <activation><property><name>step</name><value>3</value></property></activation>
      <modules><module>step3-client-api</module></modules>
    </profile>
    <profile>
      <id>step4</id>
      <activation><property><name>step</name><value>4</value></property></activation>
      <modules><module>step4-multithread-bug</module></modules>
    </profile>
    <profile>
      <id>step5</id>
      <activation><property><name>step</name><value>5</value></property></activation>
      <modules><module>step5-blocking-pool</module></modules>
    </profile>

    <profile>
      <id>check-step</id>
      <activation><property><name>step</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <version>3.7.0</version>
            <inherited>false</inherited>
            <executions>
              <execution>
                <goals><goal>enforce</goal></goals>
                <configuration>
                  <rules>
                    <requireProperty>
                      <property>step</property>
                      <regex>[1-5]</regex>
                      <regexMessage>-Dstep must be one of: 1, 2, 3, 4, 5</regexMessage>
                    </requireProperty>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The maintainers' checks. They stay out of a reader's build, so that no experiment is stopped by them. -->
    <profile>
      <id>ci</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <palantirJavaFormat><version>2.103.0</version></palantirJavaFormat>
                <removeUnusedImports><engine>cleanthat-javaparser-unnecessaryimport</engine></removeUnusedImports>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals><goal>check</goal></goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
