import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.kit.Ui;
import java.util.List;

/** A list of scenes to go to, and the best score. */
public class Menu extends Component {
    /** An entry without a scene quits. */
    public record Entry(String label, String scene) {}

    public List<Entry> entries = List.of(new Entry("Play", "meadow"), new Entry("Quit", ""));

    int best;

    @Override
    public void start() {
        best = Score.best(world());
    }

    @Override
    public void update(float dt) {
        for (Entry entry : entries) {
            if (actor().get(Ui.class).button(entry.label())) {
                open(entry.scene());
            }
        }
    }

    private void open(String scene) {
        if (scene.isEmpty()) {
            world().quit();
        } else {
            Score.of(world()).points = 0;
            world().loadScene(scene);
        }
    }

    @Override
    public void draw(Canvas canvas) {
        if (best > 0) {
            Text.centred(canvas, world(), "Best " + best, 45, 24, Text.CREAM);
        }
        Text.centred(canvas, world(), "Arrows: run     Space: jump     P: pause", 627, 16, Text.CREAM);
    }
}
