package dev.molt.kit;

import dev.molt.MoltException;
import dev.molt.host.Engine;
import dev.molt.kit.UiLayout.Box;
import java.util.List;

/** Clicks a control as a player would, for {@link Ui#click}. */
final class UiClicker {
    private UiClicker() {}

    static void click(Engine engine, String label) {
        // A menu that the last click has opened lists its widgets only in the next frame.
        engine.step(1);
        List<Box> controls = controls(engine);
        Box box = controls.stream()
                .filter(each -> each.widget().label.equals(label))
                .findFirst()
                .orElseThrow(() -> new MoltException("No control '" + label + "' is showing and enabled. "
                        + (controls.isEmpty()
                                ? "There is no menu."
                                : "There are: "
                                        + controls.stream()
                                                .map(each -> each.widget().label)
                                                .toList() + ".")));
        boolean isSlider = box.widget().kind == UiWidget.Kind.SLIDER;
        engine.mouse(isSlider ? box.valueX() + box.trackWidth() / 2 : box.centreX(), box.centreY());
        engine.key("mouse-left", true);
        engine.step(1);
        engine.key("mouse-left", false);
        engine.step(1);
    }

    private static List<Box> controls(Engine engine) {
        return Ui.frontToBack(engine.world().all(Ui.class)).stream()
                .flatMap(ui -> ui.layout().controls().stream())
                .toList();
    }
}
