package dev.molt.internal.reload.runtime;

import java.lang.reflect.Method;

/** What rewritten code asks of the loader that defined it. */
public interface ScriptHost {

    CallbackClasses callbackClasses();

    CallbackSite callbackSite(Class<?> caller, String id);

    /** A method that rewriting gave the class, wherever a patch has put it. */
    Method generatedMethod(Class<?> type, String name, boolean isStatic);

    SeededSources chance();

    /** Where the members of its patched classes live. */
    GrownClasses grownClasses();

    /** False if the static initializer is to be skipped, as the class takes its statics from an older version. */
    boolean initializing(Class<?> type);

    /** Called before any of the enum's own constructor has run. */
    void constantMade(Enum<?> constant);

    void initialized(Class<?> type);

    /** Defines a generated class beside the script classes, so that it has their package access. */
    Class<?> define(byte[] bytes);
}
