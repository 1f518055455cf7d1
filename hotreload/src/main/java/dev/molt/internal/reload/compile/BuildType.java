package dev.molt.internal.reload.compile;

/** What the classes are compiled for. A release build has no assertions and no local-variable data. */
public enum BuildType {
    DEBUG,
    RELEASE,

    /**
     * For a program that has its own {@code main}. Its classes are only ever patched, and get no time limit, no seeded
     * random numbers and no redirected exits.
     */
    PLAIN
}
