package dev.molt.internal.tools.scaffold;

import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.watch.SourceTree;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** A name that a new script can have. The package may be empty. */
record ScriptName(String packageName, String simple) {
    /** The words that Java allows as the name of a variable or a package, but not of a class. */
    private static final Set<String> RESTRICTED = Set.of("var", "yield", "record", "sealed", "permits");

    /**
     * Names that a script cannot have, because the class would hide a top-level package. With a class named
     * {@code java}, for example, {@code java.util.List} would no longer compile.
     */
    private static final Set<String> TOP_PACKAGES = Set.of("java", "javax", "dev", "org", "com");

    static ScriptName parse(String text) {
        int dot = text.lastIndexOf('.');
        ScriptName name = new ScriptName(text.substring(0, Math.max(0, dot)), text.substring(dot + 1));
        if (text.endsWith(".java")) {
            throw new MoltException("'" + text + "' is a file's name. Leave out the '.java'.");
        }
        for (String part : text.split("\\.", -1)) {
            if (SourceVersion.isKeyword(part) || part.equals(name.simple) && RESTRICTED.contains(part)) {
                throw new MoltException("'" + part + "' is a Java keyword. Choose another name.");
            }
            if (!SourceVersion.isIdentifier(part) || part.codePoints().anyMatch(Character::isIdentifierIgnorable)) {
                throw new MoltException("'" + text + "' is not a Java identifier. Use a name like Door or game.Door.");
            }
        }
        name.requireNotThePlatforms();
        return name;
    }

    String path() {
        return "scripts/" + (packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/") + simple + ".java";
    }

    /**
     * Throws if the project already has a class of this name. One in another package counts too, as it would make the
     * simple name in scenes ambiguous.
     */
    void requireFreeIn(Project project) {
        SourceTree sources = new SourceTree(project, project.scripts());
        sources.readAll();
        Pattern topLevel = Pattern.compile("(?m)^(?:[a-z-]+ +)*(?:class|interface|enum|record)\\s+"
                + Pattern.quote(simple) + "(?!\\p{javaJavaIdentifierPart})");
        // Some disks ignore letter case, and a project should work on those too.
        String ending = ("/" + simple + ".java").toLowerCase(Locale.ROOT);
        sources.files().forEach((path, file) -> {
            if (path.toLowerCase(Locale.ROOT).endsWith(ending)
                    || topLevel.matcher(file.text()).find()) {
                throw taken(simple, path);
            }
            if (path().startsWith(path.replaceFirst("\\.java$", "/"))) {
                throw taken(packageName, path);
            }
        });
        String folder = path().replaceFirst("\\.java$", "/");
        if (!packageName.isEmpty() && Files.isDirectory(project.root().resolve(folder))) {
            throw taken(simple, "the package in " + folder);
        }
    }

    private void requireNotThePlatforms() {
        for (String imported : List.of("dev.molt.", "java.lang.")) {
            if (isPublicClass(imported + simple)) {
                throw taken(simple, imported + simple + ", which it would hide from other scripts");
            }
        }
        if (packageName.isEmpty() && simple.equals("ActorList")) {
            throw taken(simple, "the class that 'molt build' generates");
        }
        if (TOP_PACKAGES.contains(simple)) {
            throw taken(simple, "a package, which it would hide from other scripts");
        }
        String prefix = packageName + ".";
        if (prefix.startsWith("java.")
                || ClassPath.SHARED.stream().anyMatch(prefix::startsWith)
                || ModuleLayer.boot().modules().stream()
                        .anyMatch(module -> module.getPackages().contains(packageName))) {
            throw taken(packageName, "the JDK or the engine");
        }
    }

    private static boolean isPublicClass(String name) {
        try {
            return Modifier.isPublic(
                    Class.forName(name, false, Component.class.getClassLoader()).getModifiers());
        } catch (ClassNotFoundException | NoClassDefFoundError none) {
            return false;
        }
    }

    private static MoltException taken(String name, String owner) {
        return new MoltException("The name '" + name + "' is taken by " + owner + ". Choose another name.");
    }
}
