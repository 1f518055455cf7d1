package dev.molt.internal.core.keys;

import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.report.Wording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names of the gamepads' buttons and axes: "pad-a" on the first pad, "pad2-a" on the second, and so on. */
public final class PadNames {
    public static final int MAX_PADS = 8;

    /** A pad's buttons, in the order of SDL's numbers for them. */
    public static final List<String> BUTTON_PARTS =
            List.of("a b x y back guide start left-stick right-stick left-shoulder right-shoulder up down left right"
                    .split(" "));

    /** A pad's axes, in the order of SDL's numbers for them. A stick's x is at an even index, and its y follows. */
    public static final List<String> AXIS_PARTS =
            List.of("left-x", "left-y", "right-x", "right-y", "left-trigger", "right-trigger");

    /**
     * For each axis, the names of the virtual keys that are down while it is pushed. The first is for the positive
     * direction, and a stick has a second for the negative one.
     */
    private static final List<List<String>> PUSHED_PARTS = List.of(
            List.of("left-stick-right", "left-stick-left"),
            List.of("left-stick-down", "left-stick-up"),
            List.of("right-stick-right", "right-stick-left"),
            List.of("right-stick-down", "right-stick-up"),
            List.of("left-trigger"),
            List.of("right-trigger"));

    /**
     * The name of a virtual key that is down while its pad is plugged in. Treating the connection as a key lets it be
     * recorded and replayed like any other input.
     */
    private static final String CONNECTED = "connected";

    public static final List<String> KEYS = ofEachPad(
            Stream.of(BUTTON_PARTS.stream(), PUSHED_PARTS.stream().flatMap(List::stream), Stream.of(CONNECTED))
                    .flatMap(parts -> parts)
                    .toList());

    /** An axis's index is its place in this list. */
    public static final List<String> AXES = ofEachPad(AXIS_PARTS);

    private static final Map<String, Integer> AXIS_INDEXES = indexes(AXES);

    private PadNames() {}

    /** Returns the full name of a gamepad's button or axis. For "a", it is "pad-a" on pad 1 and "pad2-a" on pad 2. */
    public static String name(int pad, String part) {
        return (pad == 1 ? "pad-" : "pad" + pad + "-") + part;
    }

    /** Returns the number of the pad that has this valid key or axis, or 0 for the keyboard and the mouse. */
    public static int padOf(String name) {
        if (!name.startsWith("pad")) {
            return 0;
        }
        return name.charAt(3) == '-' ? 1 : name.charAt(3) - '0';
    }

    /** Returns the name of the key that is down while that pad is plugged in. */
    public static String connection(int pad) {
        if (pad < 1 || pad > MAX_PADS) {
            throw new MoltException("There is no pad " + pad + ". Give a number from 1 to " + MAX_PADS + ".");
        }
        return KEYS.get(pad * KEYS.size() / MAX_PADS - 1);
    }

    public static boolean isConnection(String key) {
        return key.endsWith(CONNECTED);
    }

    /** Returns the axis's index, or throws an error that suggests the most similar name. */
    public static int axisIndexOf(String name) {
        Integer index = AXIS_INDEXES.get(name);
        if (index == null) {
            throw new BadValue("There is no axis '" + Wording.shorten(name) + "'." + Wording.suggest(name, AXES));
        }
        return index;
    }

    /** Returns the axis's index, or throws if there is no such axis or it cannot have that value. */
    public static int requireAxisValue(String name, float value) {
        int axis = axisIndexOf(name);
        int least = isStick(axis) ? -1 : 0;
        if (!(value >= least && value <= 1)) {
            throw new BadValue(name + " cannot be " + value + ". Give a number from " + least + " to 1.");
        }
        return axis;
    }

    public static boolean isStick(int axis) {
        return PUSHED_PARTS.get(axis % AXIS_PARTS.size()).size() == 2;
    }

    /**
     * Returns the names of the virtual keys that are down while the axis is pushed. For "pad-left-x" they are
     * "pad-left-stick-right" (towards 1) and "pad-left-stick-left" (towards -1). A trigger has only one.
     */
    public static List<String> pushedKeys(int axis) {
        int pad = axis / AXIS_PARTS.size() + 1;
        return PUSHED_PARTS.get(axis % AXIS_PARTS.size()).stream()
                .map(part -> name(pad, part))
                .toList();
    }

    /**
     * Maps each name to its index. "pad1-a" is added as an alias of "pad-a", so that a script can build names from a
     * number.
     */
    static Map<String, Integer> indexes(List<String> names) {
        Map<String, Integer> indexes = new HashMap<>();
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            indexes.put(name, index);
            if (padOf(name) == 1) {
                indexes.put(name.replace("pad-", "pad1-"), index);
            }
        }
        return Map.copyOf(indexes);
    }

    private static List<String> ofEachPad(List<String> parts) {
        return IntStream.rangeClosed(1, MAX_PADS)
                .boxed()
                .flatMap(pad -> parts.stream().map(part -> name(pad, part)))
                .toList();
    }
}
