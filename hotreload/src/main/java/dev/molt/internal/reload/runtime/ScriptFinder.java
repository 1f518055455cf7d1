package dev.molt.internal.reload.runtime;

import org.jspecify.annotations.Nullable;

/** A loader that outlives swaps, and through which scripts can be found by name. */
public interface ScriptFinder {
    /** The loader that now defines the script class with that binary name; null if no script has such a class. */
    @Nullable
    ClassLoader loaderOfScript(String name);

    /**
     * The element class of an array's name: {@code [[Lgame.Door;} gives {@code game.Door}. Other names are unchanged.
     */
    static String elementOf(String name) {
        return name.startsWith("[") && name.endsWith(";")
                ? name.substring(name.indexOf('L') + 1, name.length() - 1)
                : name;
    }
}
