package dev.molt.kit;

import dev.molt.Asset;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.Range;
import dev.molt.RunOrder;
import dev.molt.hook.DepthSorted;
import dev.molt.host.Engine;
import dev.molt.kit.UiWidget.Kind;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector2f;

/**
 * Immediate-mode menus. A script lists the widgets in each frame in which they should show, and each call returns what
 * the player did with that widget: {@code if (ui.button("Play")) play();}.
 *
 * <p>This component updates before the scripts. It applies the input to the widgets of the previous frame, which are
 * those that the player saw, and hides what it has used from the game. The layout measures no text, so a click lands on
 * the same widget whatever draws the game, or if nothing does. The properties are the theme.
 */
@RunOrder(Integer.MIN_VALUE)
public final class Ui extends Component implements DepthSorted {
    /**
     * Where the widgets outside any {@link #panel} are: 0, 0 is the view's top left corner, and 1, 1 its bottom right.
     */
    public Vector2f anchor = new Vector2f(0.5f, 0.5f);

    /** The width of the default panel, which holds the widgets outside any {@link #panel}, in the view's pixels. */
    @Range(min = 0)
    public float width = 420;

    /**
     * Whether the keyboard and gamepads operate the controls. Turn it off for on-screen buttons that show while the
     * player needs those keys for the game.
     */
    public boolean navigation = true;

    /** A font in assets/, or empty for the default. */
    @Asset(Asset.Kind.FONT)
    public String font = "";

    @Range(min = 0)
    public float textSize = 22;

    @Range(min = 0)
    public float titleSize = 40;

    /** The height of a control. */
    @Range(min = 0)
    public float rowHeight = 44;

    /** The gap between widgets. */
    @Range(min = 0)
    public float spacing = 10;

    /** The gap inside a panel's edge, and between a panel and the view's edge. */
    @Range(min = 0)
    public float padding = 20;

    @Range(min = 0)
    public float cornerRadius = 8;

    public Color textColor = Color.hex("#eef1f8");
    public Color panelColor = Color.hex("#161a26f0");
    public Color controlColor = Color.hex("#2a3145");

    /** The colour of a control that has the focus, or is under the mouse. */
    public Color focusColor = Color.hex("#414d70");

    /** The colour of titles, of the focus's border, and of the filled part of sliders and toggles. */
    public Color accentColor = Color.hex("#ffc857");

    /** The colour that covers the whole view behind a menu that has controls, for example to dim the game. */
    public Color backdropColor = Color.hex("#00000000");

    /** Sounds in assets/ for a move of the focus and for a click, or empty for none. */
    @Asset(Asset.Kind.SOUND)
    public String focusSound = "";

    @Asset(Asset.Kind.SOUND)
    public String clickSound = "";

    /** The text that a {@link #rebind} control shows while it waits for the player to press a key. */
    public String keyPrompt = "Press a key";

    /** Shows a sample of each widget while the game is stopped, for tuning the theme. */
    public boolean preview;

    private final UiInteraction interaction = new UiInteraction();
    private UiPage page = new UiPage();

    /** The number of the frame whose widgets {@link #page} collects. */
    private long pageFrame = Long.MIN_VALUE;

    /**
     * The value that {@code world().frame()} has between the latest frame's updates and the next one's. It serves to
     * detect a widget that is added outside the updates, as in {@code draw}.
     */
    private long idleFrame = Long.MIN_VALUE;

    /** A line of large text in the accent colour. */
    public void title(String text) {
        add(Kind.TITLE, text);
    }

    /** Centred text, with a line for each {@code \n}. Text that is too wide for any widget is drawn smaller. */
    public void label(String text) {
        add(Kind.LABEL, text);
    }

    /**
     * Shows a button, and returns whether the player has clicked it. The result is true for one frame, when the mouse
     * button or key is released.
     */
    public boolean button(String label) {
        return button(label, true);
    }

    /** A button that is not enabled is dimmed, and takes neither the focus nor clicks. */
    public boolean button(String label, boolean enabled) {
        UiWidget widget = add(enabled ? Kind.BUTTON : Kind.DISABLED_BUTTON, label);
        return interaction.gestureOn(widget).clicked;
    }

    /** Returns the value, or its opposite if the player has clicked. */
    public boolean toggle(String label, boolean value) {
        UiWidget widget = add(Kind.TOGGLE, label);
        boolean on = value != interaction.gestureOn(widget).clicked;
        widget.fill = on ? 1 : 0;
        return on;
    }

    /** A slider with twenty steps. */
    public float slider(String label, float value, float min, float max) {
        return slider(label, value, min, max, (max - min) / 20);
    }

    /**
     * Shows a slider, and returns {@code value} with the player's change, if any. A changed value is either {@code min}
     * plus a whole number of steps, or {@code max}.
     *
     * @throws MoltException unless all numbers are finite, {@code min} is below {@code max}, and the step is above 0
     */
    public float slider(String label, float value, float min, float max, float step) {
        SliderRange range = SliderRange.checked(label, value, min, max, step);
        UiWidget widget = add(Kind.SLIDER, label);
        float result = range.apply(interaction.gestureOn(widget), value);
        widget.fill = range.fraction(result);
        widget.value = range.format(result);
        return result;
    }

    /** Returns the text as the player has left it. Typing stops at {@code maxLength} characters. */
    public String textField(String label, String text, int maxLength) {
        TextEditing.check(label, text, maxLength);
        UiWidget widget = add(Kind.TEXT_FIELD, label);
        widget.value = interaction.editing.apply(widget.id, interaction.gestureOn(widget), text, maxLength);
        return widget.value;
    }

    /**
     * Shows an action's keys, and after a click binds the next key or button to it. Returns whether the bindings have
     * changed, which is the moment to save {@link KeyBindings#of}.
     */
    public boolean rebind(String label, String action) {
        UiWidget widget = add(Kind.REBIND, label);
        widget.action = action;
        String key = interaction.gestureOn(widget).newKey;
        if (key != null) {
            Rebinding.bind(input(), action, key, interaction.actionsShown());
        }
        widget.value = Rebinding.describe(input().keys(action));
        return key != null;
    }

    /**
     * Whether the player has pressed Escape or a gamepad's B. The menu hides those keys from the game only while a
     * script calls this method in each frame.
     */
    public boolean back() {
        openPage().wantsBack = true;
        return interaction.takeBack();
    }

    /** Puts the body's widgets side by side, with equal widths. */
    public void row(Runnable body) {
        openPage().nest(add(Kind.ROW, ""), body);
    }

    /** Puts the body's widgets below each other, as one part of a row. */
    public void column(Runnable body) {
        openPage().nest(add(Kind.COLUMN, ""), body);
    }

    /**
     * Puts the body's widgets in a panel of their own. The anchors run from 0, at the view's left or top, to 1.
     *
     * @throws MoltException unless the anchors are from 0 to 1, and the width is above 0
     */
    public void panel(float anchorX, float anchorY, float panelWidth, Runnable body) {
        openPage().panel(UiPage.Placement.checked(anchorX, anchorY, panelWidth), body);
    }

    /** The label of the control that has the focus, or an empty text. */
    public String focused() {
        return interaction.focusedLabel();
    }

    /**
     * For tests: moves the mouse to the control with that label and clicks, which takes three frames. The game gets
     * nothing but ordinary input.
     *
     * @throws MoltException if no such control is showing. The message lists those that are
     */
    public static void click(Engine engine, String label) {
        UiClicker.click(engine, label);
    }

    @Override
    public boolean runsWhilePaused() {
        return true;
    }

    @Override
    public void start() {
        idleFrame = world().frame();
    }

    /**
     * Applies this frame's input to the menus. The first Ui to update does so for every Ui, from front to back, so that
     * a click goes to the menu that covers the others.
     */
    @Override
    public void update(float dt) {
        if (pageFrame != world().frame()) {
            frontToBack(world().all(Ui.class)).forEach(ui -> ui.beginPage(dt));
        }
    }

    @Override
    public void lateUpdate(float dt) {
        idleFrame = world().frame() + 1;
    }

    /** Returns the greatest depth, so that a menu is drawn over all other actors of its layer, even newer ones. */
    @Override
    public float depth() {
        return Float.POSITIVE_INFINITY;
    }

    @Override
    public void draw(Canvas canvas) {
        UiPage shown = canvas.isPreview() && preview ? UiPage.sample() : page;
        UiTheme theme = UiTheme.of(this);
        new UiPainter(theme, interaction)
                .paint(canvas, UiLayout.of(shown, theme, world().viewSize()), world().viewSize());
    }

    /** The widgets that the player sees now, with their places. */
    UiLayout layout() {
        return UiLayout.of(page, UiTheme.of(this), world().viewSize());
    }

    static List<Ui> frontToBack(List<Ui> all) {
        return all.stream()
                .filter(Ui::enabled)
                .sorted(Comparator.<Ui>comparingInt(ui -> ui.actor().layer())
                        .thenComparingInt(ui -> ui.actor().id())
                        .reversed())
                .toList();
    }

    private void beginPage(float dt) {
        if (pageFrame != world().frame() - 1) {
            page = new UiPage();
        }
        UiTheme theme = UiTheme.of(this);
        double scale = world().timeScale();
        interaction.takeInput(
                input(),
                UiLayout.of(page, theme, world().viewSize()),
                navigation,
                scale > 0 ? (float) (dt / scale) : 0);
        String sound = interaction.clicked() ? theme.clickSound() : interaction.focusMoved() ? theme.focusSound() : "";
        if (!sound.isEmpty()) {
            world().audio().play(sound);
        }
        page = new UiPage();
        pageFrame = world().frame();
    }

    private UiWidget add(Kind kind, String label) {
        return openPage().add(kind, label);
    }

    /**
     * Returns the page that collects this frame's widgets. While this component is disabled or has yet to start, that
     * is a throwaway page which is never drawn. It throws if called outside the frame's updates.
     */
    private UiPage openPage() {
        if (pageFrame == world().frame()) {
            return page;
        }
        if (idleFrame == world().frame() && enabled()) {
            throw new MoltException(
                    "The Ui of '" + actor().name() + "' was given a widget outside the frame's updates, as"
                            + " in draw or start. List the widgets in update, in each frame in which they should show.");
        }
        interaction.dropGestures();
        return new UiPage();
    }
}
