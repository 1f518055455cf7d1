import dev.molt.Actor;
import dev.molt.Color;
import dev.molt.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lays bricks from the "brick" prefab under itself. They are made in {@code onCreated}, so no scene holds them. */
public class Wall extends Component {
    private static final float GAP = 6;
    private static final Map<Character, Color> COLORS = Map.of(
            'r', Palette.RED,
            'o', Palette.ORANGE,
            'y', Palette.YELLOW,
            'g', Palette.GREEN,
            'b', Palette.BLUE,
            'v', Palette.VIOLET);

    /** A letter is a brick's colour, and a capital takes two hits. Anything else is a gap. */
    public List<String> rows = new ArrayList<>();

    int laid;

    private List<String> laidRows = List.of();

    @Override
    public void onCreated() {
        layAll();
    }

    /** The rows may have been edited since the bricks were laid. */
    @Override
    public void start() {
        if (!rows.equals(laidRows)) {
            actor().children().forEach(Actor::destroy);
            layAll();
        }
    }

    private void layAll() {
        laid = 0;
        laidRows = List.copyOf(rows);
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < rows.get(row).length(); column++) {
                lay(row, column);
            }
        }
    }

    private void lay(int row, int column) {
        String letters = rows.get(row);
        char letter = letters.charAt(column);
        Color color = COLORS.get(Character.toLowerCase(letter));
        if (color == null) {
            return;
        }
        float x = (column - (letters.length() - 1) / 2f) * (Brick.WIDTH + GAP);
        Actor made = world().instantiate("brick", x, row * (Brick.HEIGHT + GAP));
        made.setParent(actor());
        made.setName("brick" + ++laid);
        Brick brick = made.get(Brick.class);
        brick.color = color;
        brick.hits = Character.isUpperCase(letter) ? 2 : 1;
        brick.points = 10 * (rows.size() - row);
    }

    /** The share of the bricks that are gone, from 0 to 1. */
    float cleared() {
        return laid == 0 ? 0 : 1 - (float) actor().children().size() / laid;
    }
}
