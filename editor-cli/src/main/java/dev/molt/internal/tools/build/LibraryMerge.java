package dev.molt.internal.tools.build;

import dev.molt.internal.reload.classpath.ClassPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Copies libraries into the game's jar in class path order, so that each finds the same classes and resources as it
 * does on the class path.
 */
final class LibraryMerge {
    /**
     * Matches the entries that are not copied: signatures, indexes, manifests and module descriptors. They describe the
     * library's own jar, and would be wrong for the merged one.
     */
    private static final Pattern LEFT_OUT = Pattern.compile(
            "(?i)META-INF/(INDEX\\.LIST|[^/]*\\.(SF|RSA|DSA|EC))|(.*/)?(META|OSGI)-INF/MANIFEST\\.MF|(.*/)?module-info\\.class");

    private static final Pattern LICENCE = Pattern.compile(
            "(?i)(META-INF/)?(([\\w-]+[-_])?(LICEN[CS]ES?|NOTICES?|COPYING|COPYRIGHT|DEPENDENCIES)([-_][\\w-]+)?(\\.\\d+)*"
                    + "(\\.(txt|md|html))?|about\\.html)");

    /**
     * Matches the usual paths of licence files, which are dropped silently if the jar already has that path. A file
     * elsewhere, such as notice.txt, may be a resource that the library reads, so a conflict there is reported.
     */
    private static final Pattern USUAL_PLACE = Pattern.compile("META-INF/.*|[^a-z]+(\\.(txt|md|html))?|about\\.html");

    private static final Pattern VERSIONED = Pattern.compile("META-INF/versions/\\d+/(.+)");

    /**
     * Matches entry names that begin with a slash or have a "." or ".." segment. The game reads its assets through the
     * zip file system, which rejects a whole jar for one such name.
     */
    private static final Pattern UNUSABLE = Pattern.compile("(.*/)?\\.\\.?(/.*)?|/.*");

    /**
     * The licence and the sources of JOrbis, in the engine's jar. Its licence requires both to be shipped with it, so
     * they are copied only if JOrbis is.
     */
    private static final Set<String> JORBIS_FILES =
            Set.of("META-INF/JORBIS-LICENSE.txt", "META-INF/jorbis-sources.jar");

    private final GameJar jar;
    private final Consumer<String> warnings;
    private final Set<Path> added = new HashSet<>();

    LibraryMerge(GameJar jar, Consumer<String> warnings) {
        this.jar = jar;
        this.warnings = warnings;
    }

    /**
     * Adds the engine and its libraries. JOrbis is added only if {@code withOgg} is true, so that a game without Ogg
     * files has no obligations under the LGPL.
     */
    void addEngine(boolean withOgg) {
        for (Path location : ClassPath.engineLocations()) {
            Library library = Library.read(location);
            if (withOgg || !library.entries().containsKey("com/jcraft/jorbis/Info.class")) {
                library.entries()
                        .keySet()
                        .removeIf(name -> name.startsWith("META-INF/sources/")
                                || name.startsWith("META-INF/maven/")
                                || !withOgg && JORBIS_FILES.contains(name));
                copyLicences(library);
                library.entries().keySet().removeIf(LICENCE.asMatchPredicate());
                addEntries(library);
            }
        }
    }

    /** Adds a jar or folder, and then those that its manifest's Class-Path lists. */
    void add(Path location) throws IOException {
        if (!added.add(location.toRealPath())) {
            return;
        }
        Library library = Library.read(location);
        copyLicences(library);
        // A library may read its own licence file at run time. So besides its copy in META-INF/licenses/, the file also
        // goes to its original path, unless the game's jar already has a file there.
        library.entries()
                .keySet()
                .removeIf(name -> jar.has(name)
                        && LICENCE.matcher(name).matches()
                        && USUAL_PLACE.matcher(name).matches());
        addEntries(library);
        for (Path named : library.named()) {
            if (Files.isDirectory(named) && location.startsWith(named)) {
                warnings.accept(
                        library.name() + " names the folder " + named + " in its manifest's Class-Path. It holds"
                                + " the library itself, and is left out. Put what the game needs of it into a jar in libs/.");
            } else {
                add(named);
            }
        }
    }

    /**
     * Copies the library's licence files to {@code META-INF/licenses/LIBRARY/}, where they cannot clash with another
     * library's.
     */
    private void copyLicences(Library library) {
        library.entries().forEach((name, content) -> {
            if (LICENCE.matcher(name).matches()) {
                String plain = name.substring(name.indexOf('/') + 1);
                String place = library.entries().containsKey(plain) ? name : plain;
                jar.add(library.name(), "META-INF/licenses/" + library.name() + "/" + place, content);
            }
        });
    }

    private void addEntries(Library library) {
        Map<String, byte[]> kept = new TreeMap<>();
        library.entries().forEach((name, content) -> {
            if (UNUSABLE.matcher(name).matches()) {
                warnings.accept(
                        library.name() + " has an entry '" + name + "', which is no usable name. It is left out.");
            } else if (!LEFT_OUT.matcher(name).matches() && !isUnusedVersion(library, name)) {
                kept.put(name, content);
            }
        });
        kept.forEach((name, content) -> {
            if (name.endsWith(".class") && name.contains("/") && !name.startsWith("META-INF/") && !jar.has(name)) {
                describePackage(library, name.substring(0, name.lastIndexOf('/') + 1));
            }
            jar.add(library.name(), name, content);
        });
    }

    /**
     * Whether the entry is under {@code META-INF/versions} and would be ignored on the class path, because its library
     * is not multi-release or an earlier jar has that file. The game's jar is multi-release, so copying the entry would
     * activate it.
     */
    private boolean isUnusedVersion(Library library, String name) {
        Matcher versioned = VERSIONED.matcher(name);
        return versioned.matches() && (!library.isMultiRelease() || jar.has(versioned.group(1)));
    }

    /**
     * Copies the library's title, version and vendor into the package's section of the game's manifest, because a
     * library may read them through {@code Package}.
     */
    private void describePackage(Library library, String folder) {
        Attributes facts = new Attributes();
        for (Attributes section : Arrays.asList(
                library.manifest().getMainAttributes(), library.manifest().getAttributes(folder))) {
            if (section != null) {
                section.forEach((key, value) -> {
                    if (key.toString().matches("(Implementation|Specification)-(Title|Version|Vendor)")) {
                        facts.put(key, value);
                    }
                });
            }
        }
        if (!facts.isEmpty()) {
            jar.manifest().getEntries().putIfAbsent(folder, facts);
        }
    }
}
