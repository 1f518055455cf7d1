package bounce;

import javax.swing.JFrame;
import javax.swing.SwingUtilities;

/** A small Swing game with a window and a thread of its own. */
public final class Bounce {
    private static final long FRAME_MILLIS = 16;

    private Bounce() {}

    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(Bounce::open);
    }

    private static void open() {
        Court court = new Court();
        JFrame window = new JFrame("Bounce");
        window.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        window.setResizable(false);
        window.add(court);
        window.pack();
        window.setVisible(true);
        new Thread(() -> loop(court), "game").start();
    }

    private static void loop(Court court) {
        try {
            while (true) {
                court.update(FRAME_MILLIS / 1000.0);
                court.repaint();
                Thread.sleep(FRAME_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
