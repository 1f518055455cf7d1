package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.control.command.EventFeed;
import java.util.Map;

/**
 * The inspector, which shows the selected actor's components and their properties. Its rows are rebuilt only when their
 * structure changes, and otherwise just get new values.
 */
final class InspectorPanel extends InspectorGrid {
    private static final long serialVersionUID = 1;

    private final AsyncCommands asyncCommands;
    private final ActorSelection selection;
    private final Folds folds = new Folds(this::showFolds);
    private final PrivateFieldsFeed privateFields;
    private final InspectorRows rows;
    private JsonNode panel = MissingNode.getInstance();
    private Map<String, JsonNode> pages = Map.of();
    private JsonNode shape = MissingNode.getInstance();

    private boolean inPlay;

    InspectorPanel(AsyncCommands asyncCommands, ActorSelection selection, Saving saving, ControlFactory controls) {
        this.asyncCommands = asyncCommands;
        this.selection = selection;
        privateFields = new PrivateFieldsFeed(asyncCommands.events(), selection);
        rows = new InspectorRows(
                asyncCommands, this, folds, new PrefabControls(asyncCommands, this, saving), controls, privateFields);
        Runnable showHint = () -> showMessage("Select an actor to inspect it.");
        showHint.run();
        selection.listen(() -> {
            folds.forgetPages();
            if (selection.id() == ActorSelection.NONE) {
                showHint.run();
            }
            asyncCommands.events().publishNow();
        });
        asyncCommands
                .events()
                .onInspection(
                        () -> selection.word().map(actor -> new EventFeed.InspectorTarget(actor, folds.pages())),
                        inspected -> {
                            if (inspected.panel().ok()) {
                                show(inspected.panel().result(), inspected.pages());
                            } else if (selection.id() != ActorSelection.NONE) {
                                showMessage(inspected.panel().text());
                            }
                        });
    }

    void setInPlay(boolean playing) {
        if (playing != inPlay) {
            inPlay = playing;
            privateFields.setInPlay(playing);
            show(panel, pages);
        }
    }

    private void showFolds() {
        show(panel, pages);
        asyncCommands.events().publishNow();
    }

    private void show(JsonNode latest, Map<String, JsonNode> fetched) {
        if (!latest.has("id") || latest.path("id").asInt() != selection.id()) {
            return;
        }
        panel = latest;
        pages = fetched;
        JsonNode arranged = folds.arrange(panel, pages);
        reshape(InspectorRows.shapeOf(arranged), () -> rows.add(arranged));
        rows.show(arranged, inPlay);
    }

    private void showMessage(String text) {
        panel = MissingNode.getInstance();
        reshape(TextNode.valueOf(text), () -> addWide(Dialogs.paragraph(text), 0));
    }

    private void reshape(JsonNode wanted, Runnable fill) {
        if (!wanted.equals(shape)) {
            shape = wanted;
            refill(fill);
        }
    }
}
