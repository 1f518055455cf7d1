package dev.molt.internal.core.rewind;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an engine field that users know by its name. If two runs differ in it, the warning says {@code ball.position},
 * where for other engine fields it only says that the world differs.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface ReportedByName {}
