import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.Coroutine;
import dev.molt.Ease;
import dev.molt.Lerper;
import dev.molt.TickHandle;
import dev.molt.Wait;
import dev.molt.kit.CameraFollow;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** The cutscene that opens the first level, until the hero moves. Edit {@link #story} while it plays. */
public class Opening extends Component {
    String line = "";

    @Override
    public void start() {
        TickHandle story = ticker().run(this, this::story);
        ticker().run(this, () -> endAfter(story));
    }

    @Coroutine
    void story() {
        Wait.seconds(2.5);
        say("The wind has stolen the coins!");
        glideTo(world().first(Flag.class).actor(), 4);
        say("They lie all the way to this flag!");
        glideTo(world().first(Hero.class).actor(), 1.5);
        say("Go and get them!");
    }

    /** Types the line out, and leaves time to read it. */
    @Coroutine
    void say(String text) {
        for (int letters = 1; letters <= text.length(); letters++) {
            line = text.substring(0, letters);
            Wait.frames(2);
        }
        Wait.seconds(1.2);
        line = "";
    }

    /** Without a target, the camera follows its own actor, so that is what glides. */
    @Coroutine
    void glideTo(Actor place, double seconds) {
        CameraFollow camera = world().first(CameraFollow.class);
        Vector2f aim = camera.actor().position().set(world().camera().position());
        camera.target = null;
        Wait.untilDone(Lerper.of(aim.x, place.x())
                .over(seconds)
                .ease(Ease.QUAD_IN_OUT)
                .onUpdate(x -> aim.x = x)
                .start(this));
    }

    /** Removing the component ends its coroutines and lerpers, wherever they are. */
    @Coroutine
    void endAfter(TickHandle story) {
        Hero hero = world().first(Hero.class);
        Wait.until(() -> !story.active() || hero.velocity.x != 0 || hero.velocity.y < 0);
        world().first(CameraFollow.class).target = hero.actor();
        actor().remove(this);
    }

    @Override
    public void draw(Canvas canvas) {
        if (!line.isEmpty()) {
            Vector2fc view = world().viewSize();
            canvas.screen().rect(0, view.y() - 72, view.x(), 72, Text.INK.withAlpha(0.8f));
            Text.centred(canvas, world(), line, view.y() - 27, 24, Text.CREAM);
        }
    }
}
