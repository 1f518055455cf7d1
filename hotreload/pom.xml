<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.molt</groupId><artifactId>molt-parent</artifactId><version>0.1.0</version>
  </parent>

  <artifactId>molt-hotreload</artifactId>
  <description>Source files in, live instances out.</description>

  <dependencies>
    <dependency>
      <groupId>dev.molt</groupId><artifactId>molt-engine-core</artifactId><version>${project.version}</version>
    </dependency>
    <dependency><groupId>org.eclipse.jdt</groupId><artifactId>ecj</artifactId><version>3.46.100</version></dependency>
    <dependency><groupId>commons-io</groupId><artifactId>commons-io</artifactId><version>2.22.0</version></dependency>
    <dependency><groupId>org.pcollections</groupId><artifactId>pcollections</artifactId><version>5.0.0</version></dependency>
    <dependency><groupId>org.apache.maven</groupId><artifactId>maven-model</artifactId><version>3.9.16</version></dependency>
    <dependency><groupId>org.ow2.asm</groupId><artifactId>asm-commons</artifactId></dependency>
    <dependency><groupId>org.ow2.asm</groupId><artifactId>asm-analysis</artifactId></dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId><artifactId>gdx</artifactId><version>1.13.1</version><scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jbox2d</groupId><artifactId>jbox2d-library</artifactId><version>2.2.1.1</version>
      <classifier>sources</classifier><scope>test</scope>
    </dependency>
    <dependency><groupId>com.google.jimfs</groupId><artifactId>jimfs</artifactId></dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- A host passes this jar as -javaagent, so that edits can be patched in place. -->
            <manifestEntries>
              <Premain-Class>dev.molt.internal.graph.access.Agent</Premain-Class>
              <Can-Redefine-Classes>true</Can-Redefine-Classes>
            </manifestEntries>
          </archive>
        </configuration>
        <executions>
          <!-- The tests need an agent jar before the real one is packaged. -->
          <execution>
            <id>test-agent</id>
            <phase>process-test-classes</phase>
            <goals><goal>jar</goal></goals>
            <configuration>
              <classifier>test-agent</classifier>
              <includes><include>**/Agent.class</include></includes>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <argLine>${quick.start} "-javaagent:${project.build.directory}/${project.build.finalName}-test-agent.jar"</argLine>
            </configuration>
          </execution>
          <!-- The reload tests again in a JVM without the agent, where every edit is a swap. -->
          <execution>
            <id>swap-only</id>
            <goals><goal>test</goal></goals>
            <configuration>
              <includes><include>**/internal/reload/*Test.java</include></includes>
              <excludes><exclude>**/PatchTest.java</exclude><exclude>**/GrowthPropertyTest.java</exclude></excludes>
              <reportNameSuffix>swap-only</reportNameSuffix>
            </configuration>
          </execution>
          <!-- The optimising JIT could move a guard out of a loop, or hold an old class, so these run with it too. -->
          <execution>
            <id>optimised</id>
            <goals><goal>test</goal></goals>
            <configuration>
              <argLine>"-javaagent:${project.build.directory}/${project.build.finalName}-test-agent.jar"</argLine>
              <includes>
                <include>**/GuardTest.java</include>
                <include>**/UnloadingTest.java</include>
              </includes>
              <reportNameSuffix>optimised</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
