package dev.molt.kit;

import dev.molt.MoltException;
import java.math.BigDecimal;
import java.math.MathContext;

/** The values that a slider can give. */
record SliderRange(float min, float max, float step) {
    static SliderRange checked(String label, float value, float min, float max, float step) {
        if (!(Float.isFinite(value) && Float.isFinite(max - min) && min < max && step > 0 && Float.isFinite(step))) {
            throw new MoltException("The slider '" + label + "' cannot show " + value + " from " + min + " to " + max
                    + " in steps of " + step + ". Give finite numbers, with min below max and a step above 0.");
        }
        return new SliderRange(min, max, step);
    }

    /**
     * Returns the slider's value after the player's drag and key presses. Without any, {@code value} is returned
     * unchanged, even if it is out of range or between two steps.
     */
    float apply(UiGesture gesture, float value) {
        float result = value;
        if (gesture.drag != null) {
            result = gesture.drag >= 1 ? max : atStep(Math.round(gesture.drag * ((double) max - min) / step));
        }
        for (UiCommand command : gesture.commands) {
            double steps = (Math.max(min, Math.min(max, result)) - (double) min) / step;
            // Move to the next step in that direction. The extra 0.01 absorbs rounding errors: a value at step 2.9999
            // counts as step 3, and so moves right to 4.
            result = atStep(
                    command == UiCommand.LEFT ? (long) Math.ceil(steps - 1.01) : (long) Math.floor(steps + 1.01));
        }
        return result;
    }

    float fraction(float value) {
        return Math.max(0, Math.min(1, (value - min) / (max - min)));
    }

    /** Formats the value for display: as a percentage if the range is 0 to 1, and otherwise as a plain number. */
    String format(float value) {
        return min == 0 && max == 1
                ? Math.round(value * 100) + "%"
                : decimal(value).round(new MathContext(6)).stripTrailingZeros().toPlainString();
    }

    /**
     * Returns the value {@code count} steps above {@code min}, limited to the range. It calculates in decimals, so that
     * three steps of 0.1 give exactly {@code 0.3f}.
     */
    private float atStep(long count) {
        float value = decimal(step)
                .multiply(BigDecimal.valueOf(count))
                .add(decimal(min))
                .floatValue();
        return Math.max(min, Math.min(max, value));
    }

    /** Converts the float to a decimal of seven digits. More digits would show its binary rounding error. */
    private static BigDecimal decimal(float value) {
        return new BigDecimal(value, MathContext.DECIMAL32);
    }
}
