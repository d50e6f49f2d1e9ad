package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/core/schema"
)

// editorVariable names the part of the environment that holds the editor's URL.
const editorVariable = "WEFT_EDITOR"

// maxAnswer is twice the largest raw picture.
const maxAnswer = 1 << 29

// An unreachedError means that no editor has taken the call, or that it has not answered.
type unreachedError struct{ error }

func (t *tool) remoteCommand() *cobra.Command {
	var address, out string
	var patience time.Duration
	c := &cobra.Command{
		Use:   "remote METHOD [JSON | - | KEY=VALUE...]",
		Short: "Call the API of an editor that is running",
		Long: "Call a method of the editor at --url, or at the address in " + editorVariable + ", and print its result as JSON; a text is printed as it is.\n" +
			"\"weft remote help\" lists that editor's methods, and \"weft remote help METHOD\" the arguments of one.\n\n" +
			"The arguments are one JSON object, or - to read that from standard input, or pairs. The VALUE of a pair is text where\n" +
			"the method takes text, and otherwise JSON if it can be; a list can be written a,b,c. A KEY such as at.x makes an object.\n\n" +
			"The exit status is 0 for success, 1 if the editor refuses the call, 2 for a wrong command line or method,\n" +
			"and 3 if no editor answers, or the token is wrong.",
		Example: "  export " + editorVariable + "='http://127.0.0.1:7000/?token=...'\n  weft remote create name=crate asset=crate.png at.x=40\n" +
			"  weft remote set entities=@crate type=sprite.Sprite path=z value=2\n  weft remote step '{\"ticks\": 60}'\n" +
			"  weft remote frame width=640 height=360 --out shot.png",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(c *cobra.Command, args []string) error {
			r, err := remoteAt(cmp.Or(address, os.Getenv(editorVariable)), patience)
			if err != nil {
				return usageError{err}
			}
			return t.remote(r, args[0], args[1:], c.InOrStdin(), out)
		},
	}
	c.Flags().StringVar(&address, "url", "", "the `URL` that the editor printed, with its token")
	c.Flags().StringVarP(&out, "out", "o", "", "write the result to `FILE`, as a picture needs")
	c.Flags().DurationVar(&patience, "timeout", 5*time.Minute, "give up after this `TIME`; 0 never does")
	return c
}

func (t *tool) remote(r remote, method string, args []string, stdin io.Reader, out string) error {
	if out != "" {
		// The call may change something, so it is not made if its result cannot be kept.
		if err := atomicfile.Check(out); err != nil {
			return err
		}
	}
	var result []byte
	var picture bool
	var err error
	if method == "help" {
		result, err = r.help(args)
	} else if result, err = r.arguments(method, args, stdin); err == nil {
		result, picture, err = r.call(method, result)
		if err == nil && !picture {
			result = readableJSON(result)
		}
	}
	switch file, isFile := t.stdout.(*os.File); {
	case err != nil:
		return err
	case out != "":
		return atomicfile.Write(out, func(to io.Writer) error {
			_, err := to.Write(result)
			return err
		})
	case picture && isFile && isDevice(file):
		return usageError{errors.New("the result is a picture; name a file for it with --out, or redirect it")}
	}
	_, err = t.stdout.Write(result)
	return err
}

func isDevice(file *os.File) bool {
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

func readableJSON(value []byte) []byte {
	var text string
	if bytes.HasPrefix(value, []byte(`"`)) && json.Unmarshal(value, &text) == nil {
		return []byte(strings.TrimSuffix(text, "\n") + "\n")
	}
	var out bytes.Buffer
	_ = json.Indent(&out, value, "", "  ") // It has been read as JSON.
	return append(out.Bytes(), '\n')
}

// A remote is an editor that is running.
type remote struct {
	origin, token string
	client        *http.Client
}

func remoteAt(address string, patience time.Duration) (remote, error) {
	if address == "" {
		return remote{}, fmt.Errorf("give the URL that the editor printed with --url, or in %s", editorVariable)
	}
	at, err := url.Parse(strings.TrimSpace(address))
	if err != nil || at.Scheme != "http" && at.Scheme != "https" || at.Host == "" || at.Query().Get("token") == "" {
		return remote{}, errors.New("that is not an editor's URL, which is like http://127.0.0.1:7000/?token=TOKEN")
	}
	// The token goes to no proxy, and follows no redirect.
	return remote{at.Scheme + "://" + at.Host, at.Query().Get("token"), &http.Client{
		Timeout: patience, Transport: new(http.Transport), CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// call returns a result as JSON, or else a picture.
func (r remote) call(method string, args []byte) (result []byte, picture bool, err error) {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodPost, r.origin+"/api/"+url.PathEscape(method), bytes.NewReader(args))
	if err != nil {
		return nil, false, usageError{err}
	}
	request.Header.Set("Authorization", "Bearer "+r.token)
	response, err := r.client.Do(request)
	if err != nil {
		return nil, false, unreachedError{fmt.Errorf("no editor answers at %s: %w", r.origin, errors.Unwrap(err))}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxAnswer))
	if err != nil {
		return nil, false, unreachedError{fmt.Errorf("the answer from %s is cut short: %w", r.origin, err)}
	}
	kind := response.Header.Get("Content-Type")
	if response.StatusCode == http.StatusOK && (strings.HasPrefix(kind, "image/") || kind == "application/octet-stream") {
		return body, true, nil
	}
	var answer struct {
		Result      json.RawMessage
		Error, Code string
	}
	if json.Unmarshal(body, &answer) != nil || answer.Result == nil && answer.Code == "" {
		return nil, false, unreachedError{fmt.Errorf("what answers at %s is no editor: %s", r.origin, response.Status)}
	}
	err = fmt.Errorf("%s (%s)", answer.Error, answer.Code)
	switch answer.Code {
	case "":
		return answer.Result, false, nil
	case "method":
		err = usageError{err}
	case "token", "host", "ended", "busy":
		err = unreachedError{err}
	}
	return nil, false, err
}

type remoteMethod struct {
	Name, Doc string
	Args      []remoteArgument
}

type remoteArgument struct{ Name, Type, Doc string }

// methods returns those that are named, or with no names, all.
func (r remote) methods(names ...string) (methods []remoteMethod, err error) {
	result, _, err := r.call("help", nil)
	if err == nil {
		err = json.Unmarshal(result, &methods)
	}
	if err != nil || len(names) == 0 {
		return methods, err
	}
	var known []string
	for _, m := range methods {
		known = append(known, m.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, usageError{fmt.Errorf("there is no method %.60q%s", name, schema.Suggest(name, known))}
		}
	}
	return slices.DeleteFunc(methods, func(m remoteMethod) bool { return !slices.Contains(names, m.Name) }), nil
}

func (r remote) help(names []string) ([]byte, error) {
	methods, err := r.methods(names...)
	var text bytes.Buffer
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, m := range methods {
		if len(names) == 0 {
			fmt.Fprintf(table, "%s\t%s\n", m.Name, m.Doc)
			continue
		}
		fmt.Fprintf(table, "%s: %s\n", m.Name, m.Doc)
		for _, a := range m.Args {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", a.Name, a.Type, a.Doc)
		}
	}
	err = errors.Join(err, table.Flush())
	return text.Bytes(), err
}
