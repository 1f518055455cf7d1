package dev.molt.internal.core.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.keys.Actions;

/**
 * The settings from molt.json that concern input.
 *
 * @param deadZone how far a stick or trigger can move, out of 1, and still count as at rest
 */
public record InputSettings(Actions actions, double deadZone) {
    public static final InputSettings DEFAULT = new InputSettings(Actions.NONE, 0.2);

    private static final double MAX_DEAD_ZONE = 0.9;

    static InputSettings read(Members top) {
        return new InputSettings(
                top.get("actions", Actions::read, DEFAULT.actions),
                top.get("deadZone", InputSettings::readDeadZone, DEFAULT.deadZone));
    }

    private static double readDeadZone(JsonNode json) {
        if (!json.isNumber() || json.doubleValue() < 0 || json.doubleValue() > MAX_DEAD_ZONE) {
            throw BadValue.expected("a number from 0 to " + MAX_DEAD_ZONE, json);
        }
        return json.doubleValue();
    }
}
