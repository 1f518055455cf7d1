package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/**
 * The properties at one frame, as changes since the check before. Actors have the keys of {@link ActorValues}.
 *
 * @param gone the actors to forget first; one that has lost a property is among them, and comes back in {@code changes}
 */
public record Check(long frame, List<String> gone, Map<String, ObjectNode> changes) {}
