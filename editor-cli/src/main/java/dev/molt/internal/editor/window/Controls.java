package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridLayout;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JColorChooser;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.JSlider;
import javax.swing.JTextField;

/** Makes the Swing control for each kind of inspector widget. Changing a control sends a {@code set}. */
record Controls(AsyncCommands asyncCommands) {
    private static final int SLIDER_STEPS = 1000;
    private static final int AXIS_DIGITS = 5;
    private static final List<String> AXES = List.of("x", "y", "z", "w");

    /** {@code show} brings the view up to date with the widget, and sends nothing. */
    record Control(JComponent view, Consumer<JsonNode> show) {}

    Control of(JsonNode widget) {
        String field = widget.path("field").asText();
        Control control = switch (widget.path("kind").asText()) {
            case "number", "slider" -> isBounded(widget) ? slider(field, widget) : entry(field, text -> text);
            case "text" -> entry(field, AsyncCommands::quoted);
            case "checkbox" -> checkbox(field);
            case "choice" -> choice(field, widget);
            case "color" -> color(field);
            case "vector" ->
                widget.path("value").isArray()
                        ? vector(field, widget.path("value").size())
                        : entry(field, text -> text);
            case "reference" -> reference(field);
            case "progress" -> progress();
            case "plot" -> Plot.control();
            default -> widget.has("value") ? entry(field, text -> text) : container(field, widget);
        };
        control.show.accept(widget);
        return control;
    }

    private Control entry(String field, UnaryOperator<String> toValue) {
        JTextField box = new JTextField(3);
        box.setName(field);
        String[] shown = {""};
        Runnable commit = () -> {
            if (!box.getText().equals(shown[0])) {
                shown[0] = box.getText();
                asyncCommands.run("set", field, toValue.apply(box.getText()));
            }
        };
        box.addActionListener(event -> commit.run());
        box.addFocusListener(new FocusAdapter() {
            @Override
            public void focusLost(FocusEvent event) {
                commit.run();
            }
        });
        return new Control(box, widget -> {
            String text = spell(widget.path("value"));
            // What somebody is typing stays until they commit it.
            if (box.getText().equals(shown[0]) && !text.equals(shown[0])) {
                shown[0] = text;
                box.setText(text);
                box.setCaretPosition(0);
            }
        });
    }

    private Control slider(String field, JsonNode widget) {
        double min = widget.path("min").asDouble();
        double span = widget.path("max").asDouble() - min;
        boolean whole = widget.path("value").isIntegralNumber();
        int steps = whole ? (int) Math.min(SLIDER_STEPS, span) : SLIDER_STEPS;
        JSlider slider = new JSlider(0, steps);
        slider.setName(field + " slider");
        slider.setFocusable(false);
        slider.setPreferredSize(new Dimension(40, slider.getPreferredSize().height));
        slider.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseReleased(MouseEvent event) {
                asyncCommands.endGesture();
            }
        });
        boolean[] showing = {false};
        slider.addChangeListener(event -> {
            if (!showing[0]) {
                double value = min + span * slider.getValue() / steps;
                asyncCommands.beginGesture();
                asyncCommands.run(
                        "set", field, whole ? String.valueOf(Math.round(value)) : String.valueOf((float) value));
            }
        });
        Control number = entry(field, text -> text);
        ((JTextField) number.view).setColumns(4);
        return new Control(beside(slider, number.view), now -> {
            number.show.accept(now);
            if (!slider.getValueIsAdjusting()) {
                showing[0] = true;
                slider.setValue((int) Math.round((now.path("value").asDouble() - min) / span * steps));
                showing[0] = false;
            }
        });
    }

    private Control checkbox(String field) {
        JCheckBox box = new JCheckBox();
        box.setName(field);
        box.addActionListener(event -> asyncCommands.run("set", field, String.valueOf(box.isSelected())));
        return new Control(box, widget -> box.setSelected(widget.path("value").asBoolean()));
    }

    private Control choice(String field, JsonNode widget) {
        JComboBox<String> box = new JComboBox<>();
        box.setRenderer(Theme.plainItems());
        widget.path("options").forEach(option -> box.addItem(option.asText()));
        box.setName(field);
        box.setPrototypeDisplayValue("wide");
        String[] shown = {null};
        box.addActionListener(event -> {
            if (box.getSelectedItem() instanceof String chosen && !chosen.equals(shown[0])) {
                asyncCommands.run("set", field, AsyncCommands.quoted(chosen));
            }
        });
        return new Control(box, now -> {
            if (!box.isPopupVisible()) {
                shown[0] = now.path("value").textValue();
                box.setSelectedItem(shown[0]);
            }
        });
    }

    private Control color(String field) {
        Control text = entry(field, typed -> typed);
        JButton swatch = new JButton(" ");
        swatch.setPreferredSize(new Dimension(36, 10));
        swatch.addActionListener(event -> {
            java.awt.Color chosen = JColorChooser.showDialog(swatch, "Colour", swatch.getBackground());
            if (chosen != null) {
                asyncCommands.run(
                        "set", field, "#" + HexFormat.of().toHexDigits(Integer.rotateLeft(chosen.getRGB(), Byte.SIZE)));
            }
        });
        return new Control(beside(text.view, swatch), widget -> {
            text.show.accept(widget);
            JsonNode value = widget.path("value");
            IntFunction<Float> part = i -> Math.max(0, Math.min(1, value.path(i).floatValue()));
            swatch.setBackground(
                    value.isTextual()
                            ? java.awt.Color.decode(value.asText().substring(0, 7))
                            : new java.awt.Color(part.apply(0), part.apply(1), part.apply(2)));
        });
    }

    private Control vector(String field, int size) {
        JPanel row = new JPanel(new GridLayout(1, size, Theme.GAP / 2, 0));
        List<Control> parts = AXES.stream()
                .limit(size)
                .map(axis -> entry(field + "." + axis, text -> text))
                .toList();
        parts.forEach(part -> row.add(part.view));
        return new Control(
                row,
                widget -> IntStream.range(0, size)
                        .forEach(i -> parts.get(i)
                                .show
                                .accept(Json.object()
                                        .set(
                                                "value",
                                                shortened(widget.path("value").path(i))))));
    }

    /** Numbers are shortened to fit half a row. An axis that nobody edits keeps its exact value. */
    private static JsonNode shortened(JsonNode number) {
        return number.isFloatingPointNumber() && Double.isFinite(number.asDouble())
                ? DoubleNode.valueOf(new BigDecimal(number.asDouble(), new MathContext(AXIS_DIGITS)).doubleValue())
                : number;
    }

    /** A reference's control shows an id, and takes a name or an id. */
    private Control reference(String field) {
        Control entry = entry(field, text -> text.isBlank() ? "null" : AsyncCommands.quoted(text.strip()));
        entry.view.putClientProperty("JTextField.placeholderText", "none");
        return new Control(
                entry.view,
                widget -> entry.show.accept(Json.object()
                        .put(
                                "value",
                                widget.path("value").has("actor")
                                        ? "#" + widget.at("/value/actor").asInt()
                                        : "")));
    }

    private static Control progress() {
        JProgressBar bar = new JProgressBar(0, SLIDER_STEPS);
        bar.setStringPainted(true);
        bar.setPreferredSize(new Dimension(40, bar.getPreferredSize().height));
        return new Control(
                bar, widget -> bar.setValue((int) (widget.path("value").asDouble() * SLIDER_STEPS)));
    }

    /** Items are edited in the rows below; adding and removing go through the whole value. */
    private Control container(String field, JsonNode widget) {
        JLabel size = Theme.label(
                widget.has("size") ? Wording.count(widget.path("size").asInt(), "item") : "");
        size.setForeground(Theme.DIM);
        return new Control(
                !widget.has("size")
                        ? size
                        : beside(
                                size,
                                Theme.tool(
                                        "Edit",
                                        "Edit the whole value as JSON",
                                        () -> asyncCommands.ask(
                                                current -> Dialogs.askText(size, "Edit as JSON", field, current.text())
                                                        .ifPresent(json -> asyncCommands.run("set", field, json)),
                                                "get",
                                                field))),
                unused -> {});
    }

    private static JPanel beside(JComponent stretched, JComponent fixed) {
        JPanel row = new JPanel(new BorderLayout(Theme.GAP / 2, 0));
        row.add(stretched);
        row.add(fixed, BorderLayout.EAST);
        return row;
    }

    private static boolean isBounded(JsonNode widget) {
        double span =
                widget.path("max").asDouble(Double.NaN) - widget.path("min").asDouble(Double.NaN);
        return Double.isFinite(span) && span >= (widget.path("value").isIntegralNumber() ? 1 : Double.MIN_VALUE);
    }

    private static String spell(JsonNode value) {
        return value.isTextual() ? value.asText() : Json.line(value).replaceFirst("\\.0$", "");
    }
}
