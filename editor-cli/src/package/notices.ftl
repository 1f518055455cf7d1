The libraries in lib/, and their licences. Most jars hold the text of their licence and their
notices. For the others, the text is in licenses/, under the name of the library or of its licence.
The complete source of JOrbis is licenses/jorbis-sources.jar.
Each LWJGL jar has its native libraries in the jars beside it whose names add "-natives-". Those of
lwjgl-sdl hold SDL (https://libsdl.org), which is under the zlib licence in licenses/sdl.txt.
<#list dependencyMap as entry>
<#assign library = entry.getKey()>

${library.artifactId}-${library.version}.jar
    Licence: ${entry.getValue()?join(", ")}
<#if library.url??>
    Home: ${library.url}
</#if>
<#if (library.scm.url)??>
    Source: ${library.scm.url}
</#if>
</#list>
