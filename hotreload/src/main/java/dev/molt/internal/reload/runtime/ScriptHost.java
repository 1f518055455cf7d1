package dev.molt.internal.reload.runtime;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.AdoptedClasses;
import java.lang.reflect.Method;

/** What rewritten code asks of the loader that defined it. */
public interface ScriptHost {
    /** Returns the script loader of a class that was compiled from the project's sources. */
    static ScriptHost of(Class<?> type) {
        return (ScriptHost) requireNonNull(AdoptedClasses.loaderOf(type));
    }

    CallbackClasses callbackClasses();

    CallbackSite callbackSite(Class<?> caller, String id);

    /** Finds a method that rewriting generated for the class, in the class itself or in one of its companions. */
    Method generatedMethod(Class<?> type, String name, boolean isStatic);

    /** Returns the object that finds the members which patches have added to this loader's classes, or moved. */
    GrownClasses grownClasses();

    /**
     * Called as the class's static initializer begins. Returns false if the initializer must be skipped, because the
     * class inherits its statics from an older version.
     */
    boolean initializing(Class<?> type);

    /** Called for each new enum constant, before the body of its constructor runs. */
    void constantMade(Enum<?> constant);

    void initialized(Class<?> type);

    /** Defines a generated class beside the script classes, so that it has their package access. */
    Class<?> define(byte[] bytes);
}
