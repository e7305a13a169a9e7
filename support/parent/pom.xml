<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>tinyjedis</groupId>
  <artifactId>build-settings</artifactId>
  <version>1.0.0</version>
  <packaging>pom</packaging>
  <description>Library versions and plugin settings for every module</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>

    <!-- The five steps are in every build. True when the command asks for something else: see each step's pom. -->
    <steps.skip>false</steps.skip>
    <early.tours.skip>${steps.skip}</early.tours.skip>

    <!-- "mvn exec:java" runs this class, in each module that turns exec.skip off. -->
    <exec.mainClass>tinyjedis.demo.Main</exec.mainClass>
    <exec.skip>true</exec.skip>
    <exec.cleanupDaemonThreads>false</exec.cleanupDaemonThreads>

    <!-- A bare "mvn" runs this class in a JVM of its own, in each module that turns run.skip off. -->
    <run.main>tinyjedis.tour.Tour</run.main>
    <run.skip>true</run.skip>
    <run.argument/>

    <!-- For the library and this pom. No other module is ever installed. -->
    <maven.install.skip>false</maven.install.skip>

    <!-- Set on the command line and handed to that JVM. -->
    <redisSource/>
    <redisAddress/>
    <schedule/>
    <incident/>
    <lang/>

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
    <defaultGoal>compile exec:exec@run</defaultGoal>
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
            <!-- ASCII spoils every other character and byte, so it exposes any code that relies on the default charset. -->
            <!-- The tests are too short for the second JIT compiler to repay its time. -->
            <argLine>-Dfile.encoding=US-ASCII -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED</argLine>
            <!-- Tests assert on English messages, whatever the system's language. -->
            <systemPropertyVariables><lang>en</lang></systemPropertyVariables>
            <!-- -Dtest names a class of one module, and the others must not mind. -->
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <skipIfEmpty>true</skipIfEmpty>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-enforcer-plugin</artifactId>
          <version>3.7.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>run</id>
            <configuration>
              <skip>${run.skip}</skip>
              <executable>${java.home}/bin/java</executable>
              <workingDirectory>${session.executionRootDirectory}</workingDirectory>
              <inheritIo>true</inheritIo>
              <arguments>
                <argument>--enable-native-access=ALL-UNNAMED</argument>
                <argument>-DredisSource=${redisSource}</argument>
                <argument>-DredisAddress=${redisAddress}</argument>
                <argument>-Dschedule=${schedule}</argument>
                <argument>-Dincident=${incident}</argument>
                <argument>-Dlang=${lang}</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>${run.main}</argument>
                <argument>${run.argument}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Also cleans the modules that only a profile adds. This pom is the first in every build. -->
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <inherited>false</inherited>
        <configuration>
          <filesets>
            <fileset>
              <directory>../..</directory>
              <includes>
                <include>bonus/*/target/**</include>
                <include>support/*/target/**</include>
                <include>support/checks/*/target/**</include>
              </includes>
            </fileset>
          </filesets>
        </configuration>
      </plugin>
      <!-- Only the library is installed, so that no project can depend on a lesson's code by mistake. -->
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
        <executions>
          <execution>
            <id>parent-of-the-library</id>
            <inherited>false</inherited>
            <goals><goal>install</goal></goals>
            <configuration>
              <skip>${maven.install.skip}</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Steps 1 to 3 have no threads, so a schedule skips them. -->
    <profile>
      <id>only-the-schedule</id>
      <activation><property><name>schedule</name></property></activation>
      <properties><early.tours.skip>true</early.tours.skip></properties>
    </profile>
    <profile>
      <id>one-step</id>
      <activation><property><name>step</name></property></activation>
      <properties><steps.skip>true</steps.skip></properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <inherited>false</inherited>
            <executions>
              <execution>
                <goals><goal>enforce</goal></goals>
                <configuration>
                  <rules>
                    <requireProperty>
                      <property>step</property>
                      <regex>[1-5]|proof|cli|jedis|bonus|library|incidents|oncall|play|my([1-5]|bonus|incidents)?</regex>
                      <regexMessage>-Dstep must be one of: 1, 2, 3, 4, 5, proof, cli, jedis, bonus, library, incidents, oncall, play, my, my1, my2, my3, my4, my5, mybonus, myincidents</regexMessage>
                    </requireProperty>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>one-incident</id>
      <activation><property><name>incident</name></property></activation>
      <properties><steps.skip>true</steps.skip></properties>
    </profile>
    <profile>
      <id>soak</id>
      <properties><steps.skip>true</steps.skip></properties>
    </profile>
    <profile>
      <id>bench</id>
      <properties><steps.skip>true</steps.skip></properties>
    </profile>

    <profile>
      <id>changes</id>
      <activation><property><name>changes</name></property></activation>
      <properties>
        <run.main>tinyjedis.lab.narration.Changes</run.main>
        <run.argument>${project.artifactId}</run.argument>
      </properties>
    </profile>

    <!-- A reader's folder in my-work inherits from here, and has no tests of its own to fail. -->
    <profile>
      <id>two-folders-down</id>
      <activation><file><exists>${basedir}/../../support/exercises</exists></file></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <executions>
              <execution>
                <id>not-in-my-work</id>
                <goals><goal>enforce</goal></goals>
                <configuration>
                  <rules>
                    <requireProperty>
                      <property>project.artifactId</property>
                      <regex>(?!my-).*</regex>
                      <regexMessage>Nothing was checked. In the course's root folder, run: mvn -q -Dstep=my (or my1 to my5, mybonus or myincidents)</regexMessage>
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
          <!-- Error Prone sees the checker's tests of steps 1 and 4 here. The library compiles the others. -->
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>checkers-tests</id>
                <goals><goal>regex-property</goal><goal>add-test-source</goal></goals>
                <configuration>
                  <name>stages.folder</name>
                  <value>${project.artifactId}</value>
                  <regex>(step[14])-.*</regex>
                  <replacement>$1</replacement>
                  <failIfNoMatch>false</failIfNoMatch>
                  <sources><source>../support/exercises/src/stages/${stages.folder}</source></sources>
                  <skipAddTestSourceIfMissing>true</skipAddTestSourceIfMissing>
                </configuration>
              </execution>
            </executions>
          </plugin>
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
