package dev.molt.internal.reload.runtime;

import org.jspecify.annotations.Nullable;

/** A loader that outlives swaps, and through which scripts can be found by name. */
public interface ScriptFinder {
    /** The loader that now defines the script class with that binary name; null if no script has such a class. */
    @Nullable
    ClassLoader loaderOfScript(String name);

    /** For an array's name as {@code Class.forName} takes it, the name of its innermost class. Any other name stays. */
    static String elementOf(String name) {
        return name.startsWith("[") && name.endsWith(";")
                ? name.substring(name.indexOf('L') + 1, name.length() - 1)
                : name;
    }
}
