package dev.molt.internal.core.tick;

import org.jspecify.annotations.Nullable;

/** A callback that only passes calls on. Its target changes at reloads alone, so between them it may be bypassed. */
public interface ForwardingCallback {
    /** Null once it is switched off. */
    @Nullable
    Object forwardingTarget();
}
