package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values that the actors' properties must have at one frame of a replay, stored as changes since the previous
 * check. Each actor is identified as {@code name#id}, as in {@link ActorValues}.
 *
 * @param gone the actors to delete before {@code changes} are merged in. Merging cannot remove a property, so an actor
 *     that has lost one is listed here, and again in full in {@code changes}
 * @param fields the changes in the scripts' private and static fields ({@link FieldValues}) since the last check that
 *     included them. Null if this check leaves them out
 */
public record Check(
        long frame,
        List<String> gone,
        Map<String, ObjectNode> changes,
        @Nullable ObjectNode fields) {}
