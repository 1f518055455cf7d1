<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.molt</groupId><artifactId>molt-parent</artifactId><version>0.1.0</version>
  </parent>

  <artifactId>molt-engine-core</artifactId>
  <description>What a shipped game needs: the world, its lifecycle, properties, scenes and the game loop.</description>

  <properties>
    <jorbis.version>0.0.17</jorbis.version>
  </properties>

  <dependencies>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <!-- Its jar has no licence text, so META-INF/JOML-LICENSE.txt carries that into each built game. -->
    <dependency>
      <groupId>org.joml</groupId><artifactId>joml</artifactId><version>1.10.8</version>
      <exclusions>
        <exclusion><groupId>org.jetbrains.kotlin</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- It decodes Ogg Vorbis. META-INF/JORBIS-LICENSE.txt carries its licence into each built game that has it. -->
    <dependency><groupId>org.jcraft</groupId><artifactId>jorbis</artifactId><version>${jorbis.version}</version></dependency>
    <!-- It reads JPEG segments and EXIF data. META-INF/TWELVEMONKEYS-LICENSE.txt carries its licence into each built game.
         imageio-core must stay out: it installs ImageIO plug-ins, which would change how a host reads its own images. -->
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId><artifactId>imageio-metadata</artifactId><version>3.15.0</version>
      <exclusions>
        <exclusion><groupId>com.twelvemonkeys.imageio</groupId><artifactId>imageio-core</artifactId></exclusion>
        <exclusion><groupId>com.twelvemonkeys.common</groupId><artifactId>common-io</artifactId></exclusion>
        <exclusion><groupId>com.twelvemonkeys.common</groupId><artifactId>common-image</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- It unpacks maps' zstd layers. Version 3 needs Java 22. META-INF/AIRCOMPRESSOR-LICENSE.txt carries its licence. -->
    <dependency><groupId>io.airlift</groupId><artifactId>aircompressor</artifactId><version>2.0.3</version></dependency>
    <!-- SDL gives the game window and gamepads. It is optional, as a host may have another version of LWJGL. -->
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><version>${lwjgl.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId><artifactId>lwjgl-sdl</artifactId><version>${lwjgl.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId></dependency>
    <dependency><groupId>com.google.jimfs</groupId><artifactId>jimfs</artifactId></dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <resource>
        <directory>..</directory><includes><include>LICENSE</include></includes><targetPath>META-INF</targetPath>
      </resource>
      <!-- `molt ide` hands these to IDEs. -->
      <resource><directory>src/main/java</directory><targetPath>META-INF/sources</targetPath></resource>
    </resources>
    <plugins>
      <!-- The LGPL asks that JOrbis's source goes wherever JOrbis does. In this jar, it reaches packages, games and hosts. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>jorbis-source</id>
            <phase>generate-resources</phase>
            <goals><goal>copy</goal></goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.jcraft</groupId><artifactId>jorbis</artifactId><version>${jorbis.version}</version>
                  <classifier>sources</classifier><destFileName>jorbis-sources.jar</destFileName>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.outputDirectory}/META-INF</outputDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
