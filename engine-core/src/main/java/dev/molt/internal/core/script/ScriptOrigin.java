package dev.molt.internal.core.script;

import dev.molt.Component;

/** Marks a class loader whose classes were compiled from a project's scripts. */
public interface ScriptOrigin {
    /** The name of every class loader for scripts. Stack frames carry it, which shows which frames are a script's. */
    String NAME = "script";

    /** The resource in a shipped jar that names the game's own classes, one a line. */
    String CLASS_LIST = "META-INF/molt/classes";

    /**
     * Whether the class is the game's own, and not the JDK's or a library's. A class that was loaded from a folder,
     * rather than from a jar, counts as the game's.
     */
    static boolean owns(Class<?> type) {
        if (type.getClassLoader() instanceof ScriptOrigin || ShippedClasses.NAMES.contains(type.getName())) {
            return true;
        }
        var source = type.getProtectionDomain().getCodeSource();
        return source != null
                && source.getLocation() != null
                && source.getLocation().getPath().endsWith("/")
                && !type.getPackageName().equals(Component.class.getPackageName());
    }
}
