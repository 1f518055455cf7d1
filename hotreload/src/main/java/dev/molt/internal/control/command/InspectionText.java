package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lays an {@link Inspection} out for a terminal. */
final class InspectionText {
    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final int PROGRESS_WIDTH = 20;
    private static final int PLOT_WIDTH = 60;

    private final List<String> lines = new ArrayList<>();

    private InspectionText() {}

    static String of(JsonNode panel) {
        InspectionText text = new InspectionText();
        text.lines.add("#" + panel.path("id").asInt() + " "
                + Printable.name(panel.path("name").asText()) + prefabOf(panel));
        text.addAll(panel.path("widgets"), "  ");
        for (JsonNode component : panel.path("components")) {
            text.lines.add("  " + component.path("title").asText() + markOf(component));
            if (component.path("enabled").has("overridden")) {
                text.lines.add("    enabled  " + component.at("/enabled/value") + markOf(component.path("enabled")));
            }
            text.addAll(component.path("widgets"), "    ");
            component
                    .path("parked")
                    .forEachEntry((key, value) ->
                            text.lines.add("    " + key + "  " + Wording.shorten(Json.line(value)) + "  (parked)"));
        }
        panel.path("removed").forEach(script -> text.lines.add("  " + script.asText() + "  (removed)"));
        return String.join("\n", text.lines);
    }

    static String ofField(JsonNode widget) {
        InspectionText text = new InspectionText();
        text.addAll(Json.array().add(widget), "");
        widget.path("choices")
                .forEach(choice ->
                        text.lines.add("  fits: " + choice.path("label").asText()));
        return String.join("\n", text.lines);
    }

    private static String prefabOf(JsonNode panel) {
        return panel.has("prefab")
                ? "  (prefab " + Printable.name(panel.path("prefab").asText())
                        + (panel.has("unresolved") ? ", which is missing, is broken or lacks this actor)" : ")")
                : "";
    }

    private static String markOf(JsonNode part) {
        return part.has("added") ? "  (added)" : part.has("overridden") ? "  (overridden)" : "";
    }

    private void addAll(JsonNode widgets, String indent) {
        int width = widgets.valueStream()
                .filter(widget -> widget.has("field") || widget.has("value"))
                .mapToInt(widget -> widget.path("label").asText().length())
                .max()
                .orElse(0);
        for (JsonNode widget : widgets) {
            String label = widget.path("label").asText();
            lines.add(indent
                    + switch (widget.path("kind").asText()) {
                        case "label" -> label;
                        case "button" -> "[ " + label + " ]";
                        default -> (label + " ".repeat(width - label.length() + 2) + describe(widget)).stripTrailing();
                    }
                    + markOf(widget));
            addAll(widget.path("children"), indent + "  ");
            if (widget.has("more")) {
                lines.add(indent + "  ... 'get " + widget.path("field").asText() + "' shows it all");
            }
        }
    }

    private static String describe(JsonNode widget) {
        JsonNode value = widget.path("value");
        if (!widget.has("value")) {
            return widget.has("size") ? Wording.count(widget.path("size").asInt(), "item") : "";
        }
        if (widget.path("kind").asText().equals("progress")) {
            int done = (int) Math.round(Math.max(0, Math.min(1, value.asDouble())) * PROGRESS_WIDTH);
            return "█".repeat(done) + "░".repeat(PROGRESS_WIDTH - done) + " " + Math.round(value.asDouble() * 100)
                    + "%";
        }
        if (widget.path("kind").asText().equals("plot")) {
            return plot(value.valueStream()
                    .skip(Math.max(0, value.size() - PLOT_WIDTH))
                    .mapToDouble(JsonNode::asDouble)
                    .filter(Double::isFinite)
                    .toArray());
        }
        String limits = widget.has("options")
                ? Wording.list(widget.path("options")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList())
                : widget.has("min") ? bound(widget.path("min")) + " to " + bound(widget.path("max")) : "";
        return Wording.shorten(Json.line(value)) + (limits.isEmpty() ? "" : "  (" + limits + ")");
    }

    private static String bound(JsonNode number) {
        return String.valueOf((float) number.asDouble()).replaceFirst("\\.0$", "");
    }

    private static String plot(double[] series) {
        double low = Arrays.stream(series).min().orElse(0);
        double high = Arrays.stream(series).max().orElse(0);
        StringBuilder bars = new StringBuilder();
        Arrays.stream(series)
                .forEach(each -> bars.append(BARS.charAt(
                        high == low ? 0 : (int) Math.round((each - low) / (high - low) * (BARS.length() - 1)))));
        return bars + "  (" + (float) low + " to " + (float) high + ")";
    }
}
