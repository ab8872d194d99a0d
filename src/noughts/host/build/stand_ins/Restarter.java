package noughts;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Paths;
import java.util.Arrays;

/**
 * Runs a program's main method again and again, each time with its classes loaded anew, which takes
 * a tenth as long as starting Java. An input line that begins with byte 1 asks for a restart. Each start and
 * each end is reported in an escape sequence that a terminal does not show.
 */
public final class Restarter {
    private static final InputStream KEYS = new FileInputStream(FileDescriptor.in);
    private static final PrintStream OUT = System.out;
    private static final PrintStream ERR = System.err;
    private static boolean isRestarting;

    private Restarter() { }

    /** Unwinds the program. It is an Error so that the program's `catch (Exception e)` does not stop it. */
    private static final class Restart extends Error {
        private static final long serialVersionUID = 1;
    }

    private static final class Input extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] bytes, int start, int size) throws IOException {
            if (isRestarting) {
                Runtime.getRuntime().halt(0);
            }
            int count = KEYS.read(bytes, start, size);
            if (count > 0 && bytes[start] == 1) {
                throw restart();
            }
            return count;
        }
    }

    private static Restart restart() {
        isRestarting = true;
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
        System.setOut(nowhere);
        System.setErr(nowhere);
        return new Restart();
    }

    private static void tell(String news) {
        System.out.flush();
        OUT.print("\033]noughts;" + news + "\007");
        OUT.flush();
    }

    /** Takes the place of System.exit in the program's source. */
    public static void exit(int code) {
        if (Thread.currentThread().getName().equals("main") && System.getProperty("noughts") != null) {
            tell("ended " + code);
            try {
                KEYS.read(new byte[64]);
                throw restart();
            } catch (IOException lost) {
                code = 1;
            }
        }
        System.exit(code);
    }

    /** Since Java 25, main may be inherited, lack its arguments, and be neither public nor static. */
    private static Method mainOf(Class<?> program) throws NoSuchMethodException {
        for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
            for (Class<?> owner = program; owner != null; owner = owner.getSuperclass()) {
                for (Method method : owner.getDeclaredMethods()) {
                    if (method.getName().equals("main") && !Modifier.isPrivate(method.getModifiers())
                            && Arrays.equals(method.getParameterTypes(), parameters)) {
                        return method;
                    }
                }
            }
        }
        return program.getMethod("main", String[].class);
    }

    private static void callMain(Class<?> program) throws ReflectiveOperationException {
        Method main = mainOf(program);
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }

    private static void run(String name) throws Exception {
        URL[] places = {Paths.get(".classes").toUri().toURL(), Paths.get("src/main/resources").toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(places)) {
            Thread.currentThread().setContextClassLoader(loader);
            int code = 0;
            try {
                callMain(loader.loadClass(name));
            } catch (InvocationTargetException | LinkageError thrown) {
                System.err.print("Exception in thread \"main\" ");
                (thrown.getCause() == null ? thrown : thrown.getCause()).printStackTrace();
                code = 1;
            }
            if (!isRestarting && Thread.activeCount() == 1) {
                exit(code);
            }
        } catch (Restart asked) {
            isRestarting = true;
        }
    }

    /** The argument is the name of the program's main class. */
    public static void main(String[] arguments) throws Exception {
        System.setProperty("noughts", "restarts");
        // A thread of the program's own would live on into the next run.
        while (Thread.activeCount() == 1) {
            isRestarting = false;
            System.setIn(new BufferedInputStream(new Input()));
            System.setOut(OUT);
            System.setErr(ERR);
            tell("started");
            run(arguments[0]);
        }
        if (isRestarting) {
            Runtime.getRuntime().halt(0);
        }
    }
}
