package dev.molt.internal.core.rewind;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks what going back in time leaves as it is, because it never changes or is not part of the game: the log, a cache of files, the
 * settings.
 *
 * <p>On a class, the insides of its objects are left alone, but a field that points to one is still restored. On a field of a
 * {@link Rewound} class, the field keeps its present value.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD})
public @interface NotRewound {}
