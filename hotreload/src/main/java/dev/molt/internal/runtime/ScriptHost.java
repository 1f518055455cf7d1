package dev.molt.internal.runtime;

import java.lang.invoke.CallSite;
import org.jspecify.annotations.Nullable;

/** What rewritten code asks of the loader that defined it. */
public interface ScriptHost {
    /** Does nothing until the watchdog arms it. */
    CallSite checkpoint();

    StandIns standIns();

    CallbackSite callbackSite(Class<?> host, String id);

    void initialized(Class<?> type);

    /** The value for an interface's field: its predecessor's during a reload, else the fresh one. */
    @Nullable
    Object inherit(Class<?> type, String field, @Nullable Object fresh);

    /** Defines a generated class beside the script classes, so that it has their package access. */
    Class<?> define(byte[] bytes);
}
