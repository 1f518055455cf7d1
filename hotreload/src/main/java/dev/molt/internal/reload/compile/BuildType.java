package dev.molt.internal.reload.compile;

/** A release build has no assertions and no local-variable data. */
public enum BuildType {
    DEBUG,
    RELEASE
}
