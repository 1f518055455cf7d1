package dev.molt.internal.core.rewind;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks state that a jump back in time does not restore, because it never changes or is not part of the game. Examples
 * are the log, a cache of files and the settings.
 *
 * <p>On a class, the fields of its objects are not restored, but a field that points to such an object still is. On a
 * field of a {@link Rewound} class, the field keeps its present value.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD})
public @interface NotRewound {}
