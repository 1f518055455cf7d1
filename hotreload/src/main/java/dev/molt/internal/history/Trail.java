package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.ActorRegistry;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.session.Session;
import java.util.List;
import java.util.Optional;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** The path of one actor over a range of recorded frames, which the editor draws. */
final class Trail {
    private record Request(int actorId, String actorName, TimelineView.FrameRange range, TimeTravel travel) {}

    private record Sighting(Optional<Vector2fc> byId, Optional<Vector2fc> byName) {}

    private final Session session;
    private @Nullable Request shown;
    private boolean refreshDue;
    private volatile List<Optional<Vector2fc>> points = List.of();

    Trail(Session session) {
        this.session = session;
    }

    List<Optional<Vector2fc>> points() {
        return points;
    }

    List<Optional<Vector2fc>> show(LiveActor actor, TimelineView.FrameRange range, TimeTravel travel) {
        Request request = new Request(actor.id(), actor.name(), range, travel);
        points = sample(request);
        shown = request;
        session.events().redraw();
        return points;
    }

    /** Computes the trail again once the present command or save is done. */
    void refreshSoon() {
        if (shown != null && !refreshDue) {
            refreshDue = true;
            session.mailbox().post(this::refresh);
        }
    }

    void clear() {
        if (shown != null) {
            shown = null;
            points = List.of();
            session.events().redraw();
        }
    }

    private boolean refresh() {
        refreshDue = false;
        if (shown == null) {
            return false;
        }
        try {
            points = sample(shown);
            session.events().redraw();
        } catch (MoltException refusal) {
            clear();
            session.world().log().warn("The trail has ended. " + refusal.getMessage());
        }
        return true;
    }

    private List<Optional<Vector2fc>> sample(Request request) {
        ActorRegistry actors = session.world().actors();
        List<Sighting> sightings = request.travel.sample(request.range.from(), request.range.to(), () -> {
            LiveActor withId = actors.withId(request.actorId);
            return new Sighting(
                    positionOf(withId != null && withId.name().equals(request.actorName) ? withId : null),
                    positionOf(actors.oldestNamed(request.actorName)));
        });
        // New code may spawn in another order, which shifts the ids. So the actor is followed by its id if that still
        // belongs to an actor of its name, and only otherwise by its name.
        boolean idHolds = sightings.stream().anyMatch(sighting -> sighting.byId.isPresent());
        return sightings.stream()
                .map(idHolds ? Sighting::byId : Sighting::byName)
                .toList();
    }

    private static Optional<Vector2fc> positionOf(@Nullable LiveActor actor) {
        return Optional.ofNullable(actor).map(LiveActor::worldPosition);
    }
}
