package dev.molt.internal.core.rewind;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an engine class whose objects are part of the game's state, such as an actor or a timer. Going back in time
 * restores each of their fields, and the check that a repeated run matches the recorded one compares each. The mark
 * also covers the class's nested classes and lambdas.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Rewound {}
