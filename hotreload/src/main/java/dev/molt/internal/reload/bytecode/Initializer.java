package dev.molt.internal.reload.bytecode;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/**
 * The expression that first assigns a field.
 *
 * @param enumsListed the enums whose {@code values()} it calls
 * @param staticsRead the classes from which it reads a static field of the class's own type, such as an enum constant
 *     or a singleton
 * @param continued whether later statements of the constructor or of a static block use the field, say to fill a list
 */
public record Initializer(
        String fingerprint, Kind kind, Set<String> enumsListed, Set<String> staticsRead, boolean continued) {
    /** The prefix of the generated method that evaluates a field's initializer alone. */
    public static final String METHOD_PREFIX = "molt$initial$";

    /**
     * Matches a call that may have side effects in an initializer's fingerprint, which is its bytecode as text. Calls
     * on the value and collection classes listed here count as harmless, except for {@code random} and {@code shuffle}.
     * 182 to 185 are the opcodes of calls.
     */
    private static final Pattern MAY_ACT = Pattern.compile(
            "(^|;)18[2-5] (?!(\\w*(List|Set|Map|Queue|Deque|Stack|Vector\\w*|Matrix\\w*|Quaternion\\w*)|Map\\$Entry|Collections|Arrays|Comparator|Optional|Objects?|Atomic\\w+"
                    + "|Math|String|StringBuilder|Boolean|Byte|Short|Character|Integer|Long|Float|Double|Big\\w+|Color)\\.(?!random|shuffle))");

    public enum Kind {
        /** The initializer is made of constants: a literal, an enum constant, a vector or a colour. */
        CONSTANT,
        /** Uses only constants, the JDK and JOML, as in {@code new ArrayList<>()}. */
        PLAIN,
        /** Calls script code, which may read any state. */
        CALLS,
        /**
         * Reads other fields, either directly or by calling a method of its own class or a static getter such as
         * {@code Game.instance()}.
         */
        READS,
        /** Needs a constructor's arguments or its control flow, so it cannot be evaluated alone. */
        ENTANGLED
    }

    /** Whether evaluating the expression by itself gives the field's complete first value. */
    public boolean standsAlone() {
        return kind != Kind.ENTANGLED && !continued;
    }

    /**
     * Whether the initializer always gives an equal value and has no side effects, so that running it can be postponed
     * until the field's first use.
     */
    public boolean isTimeless() {
        return kind.compareTo(Kind.PLAIN) <= 0 && !MAY_ACT.matcher(fingerprint).find();
    }

    /** Whether it uses a field or method of a script. */
    public boolean usesScripts() {
        return kind.compareTo(Kind.PLAIN) > 0 || !staticsRead.isEmpty();
    }

    /** The {@code new} instructions in its fingerprint, each with the name of the class that it creates. */
    public List<String> classesMade() {
        return steps().filter(step -> step.startsWith(Opcodes.NEW + " ")).toList();
    }

    /** Whether the initializer uses a field or method whose name is in {@code memberNames}, whatever its class. */
    public boolean namesAny(Set<String> memberNames) {
        return steps().anyMatch(step -> memberNames.contains(step.substring(step.lastIndexOf('.') + 1)));
    }

    private Stream<String> steps() {
        return Arrays.stream(fingerprint.split(";", -1));
    }
}
