package dev.molt.internal.reload.runtime;

import dev.molt.MoltException;

/** Marks the stand-in that replaces a live object of an anonymous class which an edit has removed. */
public interface RemovedCallback {
    static RuntimeException refusal(String origin) {
        return new MoltException(
                "the callback from " + origin + " is gone from the code, so it has no value to return");
    }
}
