import dev.molt.Component;
import dev.molt.World;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** The points of one game, which go along from scene to scene, and the best of all games, which is saved. */
public class Score extends Component {
    private static final String FILE = "best.txt";

    public int points;

    /** The running game's score, or else a new one. */
    static Score of(World world) {
        Score score = world.first(Score.class);
        if (score == null) {
            score = world.spawn("score").add(Score.class);
            score.actor().keepAcrossScenes();
        }
        return score;
    }

    /** Zero if there is no save, or a damaged one. */
    static int best(World world) {
        byte[] saved = world.storage().read(FILE);
        String text = saved == null ? "" : new String(saved, StandardCharsets.UTF_8).strip();
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
    }

    /** Saves the points if they are the best so far, and says whether they were. */
    boolean saveIfBest() {
        if (points <= best(world())) {
            return false;
        }
        try {
            world().storage().write(FILE, Integer.toString(points).getBytes(StandardCharsets.UTF_8));
        } catch (UncheckedIOException fullDisk) {
            world().warn(fullDisk.getMessage());
        }
        return true;
    }
}
