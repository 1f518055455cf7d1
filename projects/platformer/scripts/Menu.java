import dev.molt.Canvas;
import dev.molt.Component;
import java.util.List;

/** A list of scenes to go to, and the best score. */
public class Menu extends Component {
    /** An entry without a scene quits. */
    public record Entry(String label, String scene) {}

    public List<Entry> entries = List.of(new Entry("Play", "meadow"), new Entry("Quit", ""));

    /** Where the first entry is in the view. */
    public float top = 300;

    int chosen;
    int best;

    @Override
    public void start() {
        best = Score.best(world());
    }

    @Override
    public void update(float dt) {
        int move = (input().pressed("down") ? 1 : 0) - (input().pressed("up") ? 1 : 0);
        if (move != 0) {
            chosen = Math.floorMod(chosen + move, entries.size());
            world().audio().play("sounds/jump.wav").setPitch(2);
        }
        if (input().pressed("choose")) {
            open(entries.get(chosen).scene());
        }
    }

    private void open(String scene) {
        if (scene.isEmpty()) {
            world().quit();
        } else {
            Score.of(world()).points = 0;
            world().audio().play("sounds/lantern.wav");
            world().loadScene(scene);
        }
    }

    @Override
    public void draw(Canvas canvas) {
        for (int i = 0; i < entries.size(); i++) {
            String label = i == chosen
                    ? "> " + entries.get(i).label() + " <"
                    : entries.get(i).label();
            Text.centred(canvas, world(), label, top + 48 * i, 32, i == chosen ? Text.GOLD : Text.CREAM);
        }
        if (best > 0) {
            Text.centred(canvas, world(), "Best " + best, 45, 24, Text.CREAM);
        }
        Text.centred(canvas, world(), "Arrows: run     Space: jump     P: pause", 627, 16, Text.CREAM);
    }
}
