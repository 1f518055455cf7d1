package dev.molt.internal.core.session;

import java.util.List;
import java.util.Optional;

/**
 * A game's classes as Maven or an IDE has compiled them. They lack what Molt adds to repeat the clock and hash order,
 * and to reset statics. The JVM has often loaded them before a test asks for an engine, and fields cannot be added to a
 * loaded class.
 */
public interface PlainScripts {
    /** The service that examines class files. The core cannot, as a built game carries no bytecode library. */
    interface Finder {
        /**
         * Collects those scripts and the project's classes that they use, to be checked for anything that a replay
         * cannot repeat. The result is empty if Molt has compiled them, as they then need no check.
         */
        Optional<PlainScripts> find(List<Class<?>> scripts);
    }

    List<Class<?>> initializedClasses();

    /**
     * Describes the first thing in these classes that may go differently than in a recorded play, such as "Hero.java:12
     * uses System.nanoTime". Static fields are reported only if their class had already been initialized when this
     * object was created, as they may then hold leftover values.
     */
    Optional<String> firstUnrepeatable();
}
