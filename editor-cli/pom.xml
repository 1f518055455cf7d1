<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.molt</groupId><artifactId>molt-parent</artifactId><version>0.1.0</version>
  </parent>

  <artifactId>molt-editor-cli</artifactId>
  <description>The molt program: commands, console and control socket.</description>

  <properties>
    <jline.version>4.6.0</jline.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.molt</groupId><artifactId>molt-hotreload</artifactId><version>${project.version}</version>
    </dependency>
    <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>4.7.7</version></dependency>
    <dependency><groupId>org.jline</groupId><artifactId>jline-reader</artifactId><version>${jline.version}</version></dependency>
    <dependency>
      <groupId>org.jline</groupId><artifactId>jline-terminal-jni</artifactId><version>${jline.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency><groupId>com.formdev</groupId><artifactId>flatlaf</artifactId><version>3.8</version></dependency>
    <!-- The game window. A built game gets the native libraries of every system. -->
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-linux</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-windows</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-macos</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-macos-arm64</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl-sdl</artifactId><version>${lwjgl.version}</version>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl-sdl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-linux</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl-sdl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-windows</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl-sdl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-macos</classifier><scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl-sdl</artifactId><version>${lwjgl.version}</version>
      <classifier>natives-macos-arm64</classifier><scope>runtime</scope>
    </dependency>
    <!-- `molt test` compiles a project's tests against these, and runs them. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>compile</scope>
    </dependency>
    <dependency><groupId>org.junit.platform</groupId><artifactId>junit-platform-launcher</artifactId></dependency>
  </dependencies>

  <build>
    <finalName>molt</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.molt.internal.tools.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
            </manifest>
            <manifestEntries>
              <!-- With these, the JVM lets Molt patch classes without a flag. -->
              <Launcher-Agent-Class>dev.molt.internal.graph.access.Agent</Launcher-Agent-Class>
              <Can-Redefine-Classes>true</Can-Redefine-Classes>
              <!-- JLine loads a native library, of which Java 24 and newer would warn. -->
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
              <!-- Scenes and commands set final properties by reflection, of which Java 26 and newer would warn. -->
              <Enable-Final-Field-Mutation>ALL-UNNAMED</Enable-Final-Field-Mutation>
            </manifestEntries>
          </archive>
        </configuration>
        <executions>
          <!-- The JVM puts an agent's jar on the program's class path, so this one has one class and names no library. -->
          <execution>
            <id>agent</id>
            <goals><goal>jar</goal></goals>
            <configuration>
              <classifier>agent</classifier>
              <attach>false</attach>
              <includes><include>**/premain/Premain.class</include></includes>
              <archive combine.self="override">
                <addMavenDescriptor>false</addMavenDescriptor>
                <manifestEntries>
                  <Premain-Class>dev.molt.internal.tools.premain.Premain</Premain-Class>
                  <Can-Redefine-Classes>true</Can-Redefine-Classes>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The archives. The launcher's own build does without them. -->
    <profile>
      <id>package</id>
      <activation><property><name>!quick</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId><version>3.6.4</version>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>runtime</classpathScope>
            </configuration>
            <executions>
              <execution>
                <id>completion</id>
                <phase>prepare-package</phase>
                <goals><goal>exec</goal></goals>
                <configuration>
                  <arguments>
                    <argument>-cp</argument>
                    <classpath/>
                    <argument>dev.molt.internal.tools.cli.ShellCompletion</argument>
                    <argument>${project.build.directory}/package/completion/molt.bash</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId><artifactId>license-maven-plugin</artifactId><version>2.7.1</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals><goal>add-third-party</goal></goals>
                <configuration>
                  <includedScopes>compile,runtime</includedScopes>
                  <excludedGroups>dev\.molt</excludedGroups>
                  <failOnMissing>true</failOnMissing>
                  <!-- These names are those of the standard texts in src/package/licenses. -->
                  <licenseMerges>
                    <licenseMerge>Apache-2.0|Apache License 2.0|Apache License, Version 2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0|The Apache Software License, version 2.0</licenseMerge>
                    <licenseMerge>LGPL-2.1|GNU Lesser General Public License</licenseMerge>
                    <licenseMerge>BSD-3-Clause|The BSD License</licenseMerge>
                  </licenseMerges>
                  <fileTemplate>${project.basedir}/src/package/notices.ftl</fileTemplate>
                  <outputDirectory>${project.build.directory}/package</outputDirectory>
                  <thirdPartyFilename>THIRD-PARTY-NOTICES.txt</thirdPartyFilename>
                  <force>true</force>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals><goal>javadoc-no-fork</goal></goals>
                <configuration>
                  <!-- The public API lies in the two modules below this one. -->
                  <sourcepath>${project.basedir}/../engine-core/src/main/java;${project.basedir}/../hotreload/src/main/java</sourcepath>
                  <excludePackageNames>dev.molt.internal,dev.molt.internal.*</excludePackageNames>
                  <doctitle>Molt ${project.version}</doctitle>
                  <windowtitle>Molt</windowtitle>
                  <doclint>reference,syntax</doclint>
                  <detectOfflineLinks>false</detectOfflineLinks>
                  <notimestamp>true</notimestamp>
                  <quiet>true</quiet>
                  <bottom>Molt is under the MIT licence.</bottom>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.7.1</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals><goal>single</goal></goals>
                <configuration>
                  <descriptors><descriptor>src/package/assembly.xml</descriptor></descriptors>
                  <finalName>molt-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
