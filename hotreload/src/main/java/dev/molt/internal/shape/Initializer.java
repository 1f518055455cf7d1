package dev.molt.internal.shape;

import java.util.Set;

/**
 * The expression that first assigns a field.
 *
 * @param enumsListed the enums whose {@code values()} it calls
 */
public record Initializer(String fingerprint, Kind kind, Set<String> enumsListed) {
    /** The prefix of the generated method that evaluates a field's initializer alone. */
    public static final String METHOD_PREFIX = "molt$initial$";

    public enum Kind {
        /** Made of constants: a literal, an enum constant, a vector or a colour. */
        CONSTANT,
        /** Uses nothing of the scripts' state. */
        PLAIN,
        /** Calls script code, which may read any state. */
        CALLS,
        /** Reads other fields. */
        READS,
        /** Needs a constructor's arguments or its control flow, so it cannot be evaluated alone. */
        ENTANGLED
    }
}
