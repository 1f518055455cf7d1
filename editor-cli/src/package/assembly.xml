<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>package</id>
  <formats><format>tar.gz</format><format>zip</format></formats>
  <files>
    <!-- The checkout's own launchers, which tell a package by the absence of the sources. -->
    <file>
      <source>${project.basedir}/../molt</source><outputDirectory>bin</outputDirectory><fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../molt.cmd</source><outputDirectory>bin</outputDirectory><lineEnding>crlf</lineEnding>
    </file>
    <file><source>${project.build.directory}/molt.jar</source></file>
    <file><source>${project.build.directory}/molt-agent.jar</source></file>
    <file><source>${project.basedir}/../LICENSE</source></file>
    <file><source>${project.basedir}/../README.md</source></file>
    <file><source>${project.basedir}/../CHANGELOG.md</source></file>
    <file><source>${project.basedir}/../CONTRIBUTING.md</source></file>
    <!-- JOrbis is under the LGPL, which asks for its source. -->
    <file>
      <source>${project.basedir}/../engine-core/target/classes/META-INF/jorbis-sources.jar</source>
      <outputDirectory>licenses</outputDirectory>
    </file>
  </files>
  <fileSets>
    <fileSet><directory>${project.basedir}/../docs</directory><outputDirectory>docs</outputDirectory></fileSet>
    <fileSet><directory>${project.build.directory}/reports/apidocs</directory><outputDirectory>docs/api</outputDirectory></fileSet>
    <fileSet><directory>${project.build.directory}/package</directory><outputDirectory/></fileSet>
    <!-- The licences of LWJGL and SDL are resources, since molt build puts them into each game. -->
    <fileSet>
      <directory>${project.basedir}/src/main/resources/dev/molt/internal/tools/build</directory>
      <outputDirectory>licenses</outputDirectory>
    </fileSet>
    <fileSet><directory>${project.basedir}/src/package/licenses</directory><outputDirectory>licenses</outputDirectory></fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory><useProjectArtifact>false</useProjectArtifact><fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
