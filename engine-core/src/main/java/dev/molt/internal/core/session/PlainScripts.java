package dev.molt.internal.core.session;

import java.util.List;
import java.util.Optional;

/**
 * A game's classes as Maven or an IDE has compiled them. They lack the bytecode that Molt's compiler adds to make
 * clocks and hash order repeatable, and to reset static fields. Molt cannot add it later: the JVM has often loaded the
 * classes before a test opens an engine, and a loaded class cannot get new fields.
 */
public interface PlainScripts {
    /**
     * A service that examines class files for code that a replay cannot repeat. It is implemented outside engine-core,
     * so that a built game need not carry a bytecode library.
     */
    interface Finder {
        /**
         * Collects the given scripts and the project's classes that they use, to be checked for anything that a replay
         * cannot repeat. The result is empty if Molt has compiled them, as they then need no check.
         */
        Optional<PlainScripts> find(List<Class<?>> scripts);
    }

    List<Class<?>> initializedClasses();

    /**
     * Describes the first thing in the game's classes that may make a replay differ from its recording, such as
     * "Hero.java:12 uses System.nanoTime". Static fields are reported only if their class had already been initialized
     * when this object was created, as they may then hold values from an earlier test.
     */
    Optional<String> firstUnrepeatable();
}
