package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.EventFeed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.swing.JComponent;

/** Keeps the inspector's {@link PrivateFieldsView}s up to date during play, and remembers what is unfolded in them. */
final class PrivateFieldsFeed {
    private final EventFeed events;
    private final Map<String, PrivateFieldsView> views = new HashMap<>();
    private final Set<String> unfolded = ConcurrentHashMap.newKeySet();
    private volatile boolean inPlay;

    PrivateFieldsFeed(EventFeed events, ActorSelection selection) {
        this.events = events;
        events.onPrivateFields(
                () -> inPlay && selection.id() != ActorSelection.NONE
                        ? Optional.of(new EventFeed.FieldsTarget(selection.id(), Set.copyOf(unfolded)))
                        : Optional.empty(),
                read -> {
                    if (inPlay && read.actor() == selection.id()) {
                        views.forEach((script, view) -> view.show(read.scripts().getOrDefault(script, List.of())));
                    }
                });
        selection.listen(this::hide);
    }

    /**
     * Returns the view of that script's private fields. The same view is reused when the inspector's rows are rebuilt,
     * so that the fields do not flicker.
     */
    JComponent viewOf(String script) {
        return views.computeIfAbsent(
                script, unused -> new PrivateFieldsView(script + " private fields", unfolded, events::publishNow));
    }

    void setInPlay(boolean playing) {
        inPlay = playing;
        if (playing) {
            events.publishNow();
        } else {
            hide();
        }
    }

    private void hide() {
        views.values().forEach(view -> view.show(List.of()));
    }
}
