package dev.molt.internal.compile;

/** A release build has no assertions and no local-variable data. */
public enum BuildType {
    DEBUG,
    RELEASE
}
