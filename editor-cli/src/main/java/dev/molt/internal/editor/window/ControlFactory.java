package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.Asset;
import dev.molt.internal.control.command.NewValue;
import dev.molt.internal.control.command.WorldEdit;
import dev.molt.internal.core.json.Json;
import java.awt.Dimension;
import java.awt.GridLayout;
import java.awt.Insets;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JColorChooser;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.JSlider;
import javax.swing.JTextField;
import javax.swing.SwingConstants;

/**
 * Makes the Swing control for each kind of inspector widget. When the user changes a control, it sends the new value to
 * the engine in a {@code set} command.
 */
record ControlFactory(AsyncCommands asyncCommands, AssetCatalog assets, SoundPlayer player) {
    private static final int SLIDER_STEPS = 1000;
    private static final int AXIS_DIGITS = 5;
    private static final List<String> AXES = List.of("x", "y", "z", "w");

    /**
     * A Swing component, and the function {@code show} that updates it from the engine's JSON description of an
     * inspector widget. Unlike a change by the user, such an update sends no command to the engine.
     */
    record Control(JComponent view, Consumer<JsonNode> show) {}

    Control of(JsonNode widget) {
        String field = widget.path("field").asText();
        Control control = switch (widget.path("kind").asText()) {
            case "number", "slider" -> isBounded(widget) ? slider(field, widget) : entry(field, NewValue.Typed::new);
            case "text" ->
                widget.has("asset")
                        ? asset(field, widget)
                        : entry(field, text -> new NewValue.Exact(TextNode.valueOf(text)));
            case "checkbox" -> checkbox(field);
            case "choice" -> choice(field, widget);
            case "color" -> color(field);
            case "vector" -> vector(field, widget.path("value").size());
            case "reference" -> reference(field);
            case "progress" -> progress();
            case "plot" -> Plot.control();
            default -> entry(field, NewValue.Typed::new);
        };
        control.show.accept(widget);
        return control;
    }

    private Control entry(String field, Function<String, NewValue> toValue) {
        TextEntry box =
                new TextEntry(field, text -> asyncCommands.run(new WorldEdit.SetField(field, toValue.apply(text))));
        return new Control(box, widget -> box.showValue(widget.path("value")));
    }

    private Control asset(String field, JsonNode widget) {
        Asset.Kind kind = Asset.Kind.valueOf(widget.path("asset").asText());
        AssetControl control = new AssetControl(field, kind, assets, player, name -> asyncCommands.set(field, name));
        return new Control(control, control::show);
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
                // Convert through the float's decimal text, so that a double field gets 0.1 and not 0.10000000149.
                asyncCommands.set(
                        field,
                        whole
                                ? LongNode.valueOf(Math.round(value))
                                : DoubleNode.valueOf(Double.parseDouble(Float.toString((float) value))));
            }
        });
        Control number = entry(field, NewValue.Typed::new);
        ((JTextField) number.view).setColumns(4);
        return new Control(Theme.beside(slider, number.view), now -> {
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
        box.addActionListener(event -> asyncCommands.set(field, BooleanNode.valueOf(box.isSelected())));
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
                asyncCommands.set(field, TextNode.valueOf(chosen));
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
        Control text = entry(field, NewValue.Typed::new);
        JButton swatch = new JButton(" ");
        swatch.setPreferredSize(new Dimension(36, 10));
        swatch.addActionListener(event -> {
            java.awt.Color chosen = JColorChooser.showDialog(swatch, "Colour", swatch.getBackground());
            if (chosen != null) {
                asyncCommands.set(
                        field,
                        TextNode.valueOf(
                                "#" + HexFormat.of().toHexDigits(Integer.rotateLeft(chosen.getRGB(), Byte.SIZE))));
            }
        });
        return new Control(Theme.beside(text.view, swatch), widget -> {
            JsonNode value = widget.path("value");
            JsonNode hex = value.isArray() ? TextNode.valueOf(nearestHex(value)) : value;
            text.show.accept(Json.object().set("value", hex));
            swatch.setBackground(
                    hex.isTextual() ? java.awt.Color.decode(hex.asText().substring(0, 7)) : Theme.LINE);
        });
    }

    /**
     * Formats a colour's channels, each from 0 to 1, as a hex string such as {@code #ff8000}. The rounding affects only
     * the display: the script's field keeps its exact value unless the user edits it.
     */
    private static String nearestHex(JsonNode parts) {
        return parts.valueStream()
                .map(part ->
                        HexFormat.of().toHexDigits((byte) Math.round(255 * Math.max(0, Math.min(1, part.asDouble())))))
                .collect(Collectors.joining("", "#", ""));
    }

    private Control vector(String field, int size) {
        JPanel row = new JPanel(new GridLayout(1, size, Theme.GAP / 2, 0));
        List<Control> parts = AXES.stream()
                .limit(size)
                .map(axis -> entry(field + "." + axis, NewValue.Typed::new))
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

    /**
     * Rounds one coordinate of a vector, so that it fits its narrow text field. A coordinate that the user does not
     * edit keeps its exact value.
     */
    private static JsonNode shortened(JsonNode number) {
        return number.isFloatingPointNumber() && Double.isFinite(number.asDouble())
                ? DoubleNode.valueOf(new BigDecimal(number.asDouble(), new MathContext(AXIS_DIGITS)).doubleValue())
                : number;
    }

    private Control reference(String field) {
        JButton button = Theme.button("none", () -> {});
        button.setName(field);
        button.setHorizontalAlignment(SwingConstants.LEFT);
        button.setIcon(InspectorIcon.UNFOLDED);
        button.setMargin(new Insets(2, 6, 2, 6));
        button.setPreferredSize(new Dimension(40, button.getPreferredSize().height));
        button.setMinimumSize(button.getPreferredSize());
        button.addActionListener(event ->
                ActorPicker.open(asyncCommands, button, field, true, value -> asyncCommands.set(field, value)));
        java.awt.Color usual = button.getForeground();
        return new Control(button, widget -> {
            button.setText(Theme.oneLine(widget.path("target").asText("none")));
            button.setForeground(widget.has("target") ? usual : Theme.DIM);
        });
    }

    private static Control progress() {
        JProgressBar bar = new JProgressBar(0, SLIDER_STEPS);
        bar.setStringPainted(true);
        bar.setPreferredSize(new Dimension(40, bar.getPreferredSize().height));
        return new Control(
                bar, widget -> bar.setValue((int) (widget.path("value").asDouble() * SLIDER_STEPS)));
    }

    private static boolean isBounded(JsonNode widget) {
        double span =
                widget.path("max").asDouble(Double.NaN) - widget.path("min").asDouble(Double.NaN);
        return Double.isFinite(span) && span >= (widget.path("value").isIntegralNumber() ? 1 : Double.MIN_VALUE);
    }
}
