package dev.molt.internal.reload.runtime;

import dev.molt.MoltException;

/** Marks what stands in for an object of an anonymous class that is gone from the code. */
public interface RemovedCallback {
    static RuntimeException refusal(String origin) {
        return new MoltException(
                "the callback from " + origin + " is gone from the code, so it has no value to return");
    }
}
