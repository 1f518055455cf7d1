package dev.molt;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code String} as the name of a file in assets/. The inspector gives it a picker and a preview, and
 * {@code molt check} reports a name that has no file. On a list, set, array or map, it marks each value.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Asset {
    /** Which files the picker offers. */
    enum Kind {
        IMAGE,

        /** An image, or the JSON that Aseprite or TexturePacker exports. */
        SHEET,

        SOUND,
        FONT,

        /** A map made in Tiled. */
        MAP,

        ANY
    }

    Kind value() default Kind.ANY;
}
