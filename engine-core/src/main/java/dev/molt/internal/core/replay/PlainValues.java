package dev.molt.internal.core.replay;

import static dev.molt.internal.core.chance.Scrambler.mix;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Layout;
import java.nio.Buffer;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Date;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives the hash ("digest") or short text by which a replay checks a simple value, such as a number, a string or a
 * vector. The results are the same on every JDK.
 */
final class PlainValues {
    private static final int LONGEST_TEXT = 24;

    /**
     * The one digest for all objects whose content this class cannot hash. It differs from the digest of null, so a
     * replay still notices whether the object is there.
     */
    private static final long SOME_OBJECT = 0x5EED;

    /** The JOML classes whose hash codes follow from their numbers. */
    private static final Pattern JOML_VALUES = Pattern.compile("org\\.joml\\.(Vector|Matrix|Quaternion).*");

    private PlainValues() {}

    /**
     * Returns the value as text if it is null, a number, a boolean, an enum constant or a short ASCII string. Otherwise
     * it returns null, and the replay stores a digest instead.
     */
    static @Nullable String textOf(@Nullable Object value) {
        // Use Jackson to format floats and doubles. Java 19 changed the digits that toString gives for some values, and
        // a replay must match on every JDK.
        if (value instanceof Float number) {
            return NumberOutput.toString(number, true);
        } else if (value instanceof Double number) {
            return NumberOutput.toString(number, true);
        } else if (value instanceof String text) {
            return text.length() <= LONGEST_TEXT && text.chars().allMatch(c -> c >= ' ' && c <= '~')
                    ? "'" + text + "'"
                    : null;
        }
        boolean isShort = value == null
                || value instanceof Boolean
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Short
                || value instanceof Byte;
        return isShort ? String.valueOf(value) : value instanceof Enum<?> constant ? constant.name() : null;
    }

    static long digestOf(@Nullable Object value) {
        if (value == null) {
            return Long.MIN_VALUE;
        } else if (value instanceof Float || value instanceof Double) {
            return Double.doubleToLongBits(((Number) value).doubleValue());
        } else if (value instanceof Integer
                || value instanceof Long
                || value instanceof Short
                || value instanceof Byte) {
            return ((Number) value).longValue();
        } else if (value instanceof Enum<?> constant) {
            return constant.name().hashCode();
        } else if (value instanceof LiveActor actor) {
            return mix(actor.id());
        } else if (value instanceof Component component) {
            Slot slot = Slot.of(component);
            return digestOf(slot == null ? null : slot.actor());
        } else if (value instanceof Color color) {
            return Arrays.hashCode(new float[] {color.r(), color.g(), color.b(), color.a()});
        }
        Class<?> type = value.getClass();
        if (type.isArray()) {
            return type.getComponentType().isPrimitive() ? Arrays.deepHashCode(new Object[] {value}) : SOME_OBJECT;
        } else if (JOML_VALUES.matcher(type.getName()).matches()) {
            return value.hashCode();
        }
        return Layout.isJdk(type) ? digestOfJdkObject(value) : SOME_OBJECT;
    }

    private static long digestOfJdkObject(Object value) {
        if (value instanceof Date
                || value instanceof OptionalInt
                || value instanceof OptionalLong
                || value instanceof OptionalDouble) {
            return value.hashCode();
        } else if (value instanceof Buffer buffer && buffer.hasArray() && !(value instanceof CharSequence)) {
            return mix(buffer.position()) + digestOf(buffer.array());
        } else if (value.getClass().getName().startsWith("java.awt.")) {
            // The name is tested first, so that a game which draws nothing does not load AWT.
            return AwtValues.digestOf(value).orElse(SOME_OBJECT);
        }
        return isFullyShownAsText(value) ? value.toString().hashCode() : SOME_OBJECT;
    }

    private static boolean isFullyShownAsText(Object value) {
        return value instanceof CharSequence
                || value instanceof Boolean
                || value instanceof Character
                || value instanceof Number
                || value instanceof AtomicBoolean
                || value instanceof UUID
                || value instanceof BitSet
                || value instanceof TemporalAccessor
                || value instanceof TemporalAmount;
    }
}
