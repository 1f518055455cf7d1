package dev.molt.internal.history;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.world.LiveWorld;
import java.util.List;
import java.util.Optional;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** Where one actor goes in a stretch of the recording. */
final class Trail {
    private int actorId;
    private String actorName = "";
    private TimelineView.@Nullable Stretch stretch;
    private volatile List<Optional<Vector2fc>> points = List.of();

    List<Optional<Vector2fc>> points() {
        return points;
    }

    List<Optional<Vector2fc>> show(LiveActor actor, TimelineView.Stretch wanted, TimeTravel travel, LiveWorld world) {
        actorId = actor.id();
        actorName = actor.name();
        clear();
        points = sample(wanted, travel, world);
        stretch = wanted;
        return points;
    }

    /** Makes it anew, and says whether there is one. A trail that cannot be made any more ends with a warning. */
    boolean refresh(TimeTravel travel, LiveWorld world) {
        if (stretch == null) {
            return false;
        }
        try {
            points = sample(stretch, travel, world);
        } catch (MoltException refusal) {
            clear();
            world.log().warn("The trail has ended. " + refusal.getMessage());
        }
        return true;
    }

    void clear() {
        stretch = null;
        points = List.of();
    }

    private List<Optional<Vector2fc>> sample(TimelineView.Stretch frames, TimeTravel travel, LiveWorld world) {
        return travel.sample(frames.from(), frames.to(), () -> {
            LiveActor actor = world.actors().withId(actorId);
            // New code may spawn in another order, which shifts the ids.
            return Optional.ofNullable(
                            actor != null && actor.name().equals(actorName)
                                    ? actor
                                    : world.actors().oldestNamed(actorName))
                    .<Vector2fc>map(LiveActor::worldPosition);
        });
    }
}
