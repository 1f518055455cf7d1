package dev.molt.internal.core.rewind;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field that is rewound, but may differ between two runs of the same frames although the game is the same. An
 * example is a cache that fills when the inspector looks at an actor.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface NotCompared {}
