package dev.molt.internal.reload.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What rewritten code asks of the loader that defined it. */
public interface ScriptHost {

    CallbackClasses callbackClasses();

    CallbackSite callbackSite(Class<?> caller, String id);

    /** A method that rewriting gave the class, wherever a patch has put it. */
    Method generatedMethod(Class<?> type, String name, boolean isStatic);

    Chance chance();

    /** Where the members of its patched classes live. */
    GrownClasses grownClasses();

    void initializing(Class<?> type);

    /** Called before any of the enum's own constructor has run. */
    void constantMade(Enum<?> constant);

    void initialized(Class<?> type);

    /** The value for an interface's field: its predecessor's during a reload, else the fresh one. */
    @Nullable
    Object inherit(Class<?> type, String field, @Nullable Object fresh);

    /** Has a reload try the static initializer again once the statics are carried. False outside a reload. */
    boolean postpone(MethodHandle initializer);

    /** What a static field takes during a swap without running its initializer; empty to run it. */
    Optional<Object> carriedValue(Class<?> type, String field);

    /** Defines a generated class beside the script classes, so that it has their package access. */
    Class<?> define(byte[] bytes);
}
